//go:build js && wasm

package main

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// slowSlide plays a tween that takes an hour unless motion is reduced.
func slowSlide(reducedByApp bool) app.Plugin {
	return app.Define("slide", func(c *app.Context) (struct{}, error) {
		animator, loop := app.Require(c, anim.Plugin), app.Require(c, timeplugin.Plugin)
		animator.SetReducedMotion(reducedByApp)
		var x float64
		animator.Play(app.Require(c, scope.Plugin), anim.To(&x, 100, time.Hour, motion.Linear))
		loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
			probe().Set("slide", x)
			probe().Set("reduced", animator.ReducedMotion())
		})
		return struct{}{}, nil
	}, timeplugin.Plugin, scope.Plugin, anim.Plugin)
}
