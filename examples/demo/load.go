package main

import (
	"time"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// scene is a stretch of the run with one amount of work.
type scene struct {
	name string
	work time.Duration
}

// script tells which scene is on. It knows nothing of what is done about it.
type script struct{ scene scene }

var scriptPlugin = app.Define("script", func(c *app.Context) (*script, error) {
	s := new(script)
	app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Input, s.update)
	return s, nil
}, timeplugin.Plugin)

func (s *script) update(f timeplugin.Frame) {
	const loop = 15 * time.Second
	s.scene = scene{"calm", 1500 * time.Microsecond}
	if at := f.Uptime % loop; at >= 3*time.Second && at < 7*time.Second {
		s.scene = scene{"storm", 11 * time.Millisecond} // a frame at 120 fps has 8.3 ms
	}
}

// swarm moves particles for as long as the scene says, so the load is real and
// is the same on any machine.
type swarm struct {
	loop      *timeplugin.Loop
	script    *script
	particles [256]struct{ position, velocity float64 }
}

var swarmPlugin = app.Define("swarm", func(c *app.Context) (*swarm, error) {
	s := &swarm{loop: app.Require(c, timeplugin.Plugin), script: app.Require(c, scriptPlugin)}
	for i := range s.particles {
		s.particles[i].position = float64(i)
	}
	s.loop.OnFrame(timeplugin.Animate, s.animate)
	return s, nil
}, timeplugin.Plugin, scriptPlugin)

func (s *swarm) animate(f timeplugin.Frame) {
	dt := f.Delta.Seconds()
	for end := s.loop.MeasureClock() + s.script.scene.work; s.loop.MeasureClock() < end; {
		for i := range s.particles {
			p := &s.particles[i]
			p.velocity -= p.position * dt
			p.position += p.velocity * dt
		}
	}
	s.loop.FrameDrawn()
}
