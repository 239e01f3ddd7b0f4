package main

import (
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
)

// Ball falls from a height of 1 m.
type Ball struct {
	Height, Speed float64
	Bounces       int
	Drawn         float64 // the height to show, between the last two steps
	previous      float64
}

var ballPlugin = app.Define("ball", func(c *app.Context) (*Ball, error) {
	b := &Ball{Height: 1, previous: 1}
	_, err := app.Require(c, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 100, Step: b.step, After: b.blend})
	return b, err
}, fixedstep.Plugin)

func (b *Ball) step(s fixedstep.Step) {
	b.previous = b.Height
	b.Speed -= 9.8 * s.Delta.Seconds()
	if b.Height += b.Speed * s.Delta.Seconds(); b.Height < 0 {
		b.Height, b.Speed = 0, -0.8*b.Speed
		b.Bounces++
	}
}

func (b *Ball) blend(batch fixedstep.Batch) {
	b.Drawn = b.previous + (b.Height-b.previous)*batch.Alpha
}
