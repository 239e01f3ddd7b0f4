package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/tactustest"
)

func TestTheBallIsTheSameAtAnyFrameRate(t *testing.T) {
	after2s := func(frame time.Duration) *Ball {
		a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{ballPlugin}})
		for range 2 * time.Second / frame {
			a.Frame(frame)
		}
		return app.Require(a, ballPlugin)
	}
	slow, fast := after2s(40*time.Millisecond), after2s(4*time.Millisecond)
	assert.Equal(t, slow, fast)
	assert.Equal(t, 3, slow.Bounces)
}
