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
	assert.Equal(t, 1.0, ui.panel.slide)

	a.Type("x")
	a.Press(input.Backspace)
	a.Type("blue-fox")
	display.Run(50 * time.Millisecond)
	assert.Zero(t, ui.panel.progress, "it waits for more keys")
	display.Run(time.Second)
	assert.Equal(t, "25000 found", ui.panel.toast)
	assert.Zero(t, display.Run(time.Second), "no frame runs while the toast stands")

	a.Press(input.Escape)
	display.Run(time.Second)
	assert.Equal(t, "home", ui.screens.Current())
	assert.False(t, a.Input.IsTyping())
	a.AssertAsleep()
	assert.Zero(t, display.Run(time.Hour), "nothing is left to run")
}
