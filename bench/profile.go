package main

import (
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func profileBenchmarks() []benchmark {
	return []benchmark{{"profile", "what the profiler adds to a frame with work in all six phases", benchProfile}}
}

func benchProfile(t *table) {
	const frames, many = 2000, 100
	stepping := func(callbacks int, cfg app.Config) (contender, func()) {
		a, stop := start(cfg)
		for i, fn := range counters(callbacks) {
			a.Time.OnFrame(timeplugin.Phase(i*6/callbacks), fn)
		}
		return repeat(frames, func() { a.Time.Step(16) }), stop
	}
	profiled := func(callbacks bool) app.Config {
		return app.Config{
			Plugins:  []app.Plugin{profile.Plugin},
			Settings: []app.Setting{profile.Plugin.Configure(func(c *profile.Config) { c.Callbacks = callbacks })},
		}
	}

	bare, stopBare := stepping(6, app.Config{})
	defer stopBare()
	byPhase, stopByPhase := stepping(6, profiled(false))
	defer stopByPhase()
	r := race(101, byPhase, bare)
	t.atMost("added a frame, by phase", nanos(r[0].value-r[1].value), nanos(500))
	t.atMost("allocations a frame, by phase", allocations(byPhase), count(0))

	coarse, stopCoarse := stepping(many, profiled(false))
	defer stopCoarse()
	fine, stopFine := stepping(many, profiled(true))
	defer stopFine()
	r = race(15, fine, coarse)
	t.plain("added a callback, by name", nanos((r[0].value-r[1].value)/many))
	t.atMost("allocations a frame, by name", allocations(fine), count(0))
}
