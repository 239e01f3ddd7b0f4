package main

import (
	"sync/atomic"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// pulse is when the loop last showed that it is alive. A probe reads it without
// asking the loop, so it gets an answer even when a frame hangs.
type pulse struct {
	loop *timeplugin.Loop
	last atomic.Int64 // on the loop's MeasureClock
}

// newPulse beats in every frame. A pause has no frames but still delivers signals,
// so there it beats on one: a deliberate pause is alive, and a hang within it is not.
func newPulse(loop *timeplugin.Loop, inPauseEvery time.Duration) *pulse {
	p := &pulse{loop: loop}
	loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { p.beat() }, timeplugin.Named("pulse"))

	var signal *timeplugin.Signal
	signal = loop.NewSignal("pulse", func() {
		if loop.IsPaused() {
			p.beat()
		}
		signal.RaiseAfter(inPauseEvery)
	})
	signal.Raise()
	return p
}

func (p *pulse) beat() { p.last.Store(int64(p.loop.MeasureClock())) }

// age is safe from any goroutine.
func (p *pulse) age() time.Duration {
	return p.loop.MeasureClock() - time.Duration(p.last.Load())
}
