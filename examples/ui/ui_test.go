package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func TestSearch(t *testing.T) {
	a := tactustest.Start(t, config)
	ui, display := app.Require(a, uiPlugin), a.Display(60)

	a.Press(input.Enter)
	display.Run(time.Second)
	assert.Equal(t, 1.0, ui.Screen.Slide)

	a.Type("blue-fox")
	display.Run(100 * time.Millisecond)
	assert.Zero(t, ui.Screen.Progress, "it waits for more keys")
	display.Run(time.Second)
	assert.Equal(t, "25000 found", ui.Screen.Toast)
	assert.Zero(t, display.Run(time.Second), "no frame runs while the toast stands")

	a.Press(input.Escape)
	display.Run(time.Second)
	assert.Nil(t, ui.Screen)
	assert.Zero(t, display.Run(time.Hour), "nothing is left to run")
}
