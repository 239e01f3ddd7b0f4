package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func governorBenchmarks() []benchmark {
	return []benchmark{{"governor", "the adaptive rate on simulated displays, beside fixed rates", benchGovernor}}
}

const (
	simulatedSpan = 2 * time.Minute
	loadBegins    = 10 * time.Second
	floorFPS      = 30
)

// load gives a frame's CPU and GPU time, in refreshes, from loadBegins on.
type load struct {
	name    string
	lasting bool // it overloads the top rate for good
	spiky   bool // only single frames are slow
	at      func(since time.Duration, frame uint64) (cpu, gpu float64)
}

const lightLoad = 0.3

func loads() []load {
	return []load{
		{name: "steady", lasting: true, at: func(time.Duration, uint64) (float64, float64) { return 1.3, 0 }},
		{name: "stepped", at: func(since time.Duration, _ uint64) (float64, float64) {
			return []float64{1.3, lightLoad}[int(since/(30*time.Second))%2], 0
		}},
		{name: "spiky", spiky: true, at: func(_ time.Duration, frame uint64) (float64, float64) {
			if frame%97 == 0 {
				return 5, 0
			}
			return lightLoad, 0
		}},
		{name: "rising", at: func(since time.Duration, _ uint64) (float64, float64) {
			return lightLoad + 1.5*float64(since)/float64(simulatedSpan-loadBegins), 0
		}},
		{name: "GPU-bound", lasting: true, at: func(time.Duration, uint64) (float64, float64) { return lightLoad, 1.3 }},
	}
}

type outcome struct {
	late, switches int
	reaction       time.Duration // from the first late frame to the first drop
	onBest         float64       // share of the time
}

// simulate runs a load on a display. With a floor of 0 the rate is fixed at maxFPS.
func simulate(hz, maxFPS, floor float64, l load) (o outcome) {
	a, stop := startSimulated(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.IdleFPS, c.Adaptive.Floor = maxFPS, 0, floor
	})}})
	defer stop()
	refresh := float64(time.Second) / hz
	display := a.Display(hz)
	display.Jitter = 200 * time.Microsecond
	display.Announce = floor == 0 // or a GPU-bound load would pass for a slower display, and move a fixed rate
	rungs := adaptive.Rungs(hz, hz, floorFPS)

	var firstLate time.Duration
	planned, best := maxFPS, hz
	a.Time.OnRate(func(timeplugin.RateChange) {
		if o.switches++; o.switches == 1 {
			o.reaction = a.Time.Uptime() - firstLate
		}
	})
	a.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
		if float64(f.RealDelta) > float64(time.Second)/planned+refresh/2 {
			if o.late++; o.late == 1 {
				firstLate = f.Uptime
			}
		}
		if math.Abs(planned-best) < 0.01*best {
			o.onBest += float64(f.RealDelta) / float64(simulatedSpan)
		}
		cpu, gpu := lightLoad, 0.0
		if f.Uptime >= loadBegins {
			cpu, gpu = l.at(f.Uptime-loadBegins, f.Number)
		}
		display.Work, display.GPU = time.Duration(cpu*refresh), time.Duration(gpu*refresh)
		planned = a.Time.Rate().FPS
		if !l.spiky {
			best = rungs[slices.IndexFunc(rungs, func(fps float64) bool { return max(cpu, gpu) <= hz/fps })]
		}
	})
	display.Run(simulatedSpan)
	return o
}

func benchGovernor(t *table) {
	const columns = "%v\t%v\t%v\t%v\t%v\t%v\t%v\t%v\t%v\t%v"
	t.note("")
	t.note(columns, "display", "load", "late", "fixed top", "fixed floor", "switches", "reaction", "on best rung", "fixed top", "fixed floor")
	var worst struct{ lateShare, reaction, spikeSwitches float64 }
	for _, hz := range []float64{60, 90, 120, 144} {
		for _, l := range loads() {
			ours, top := simulate(hz, hz, floorFPS, l), simulate(hz, hz, 0, l)
			floor := simulate(hz, slices.Min(adaptive.Rungs(hz, hz, floorFPS)), 0, l)
			reaction := "-"
			if ours.switches > 0 {
				reaction = nanos(float64(ours.reaction)).text
			}
			t.note(columns, fmt.Sprint(hz, " Hz"), l.name, ours.late, top.late, floor.late, ours.switches, reaction,
				percent(ours.onBest).text, percent(top.onBest).text, percent(floor.onBest).text)
			if l.lasting {
				worst.lateShare = max(worst.lateShare, float64(ours.late)/float64(top.late))
				worst.reaction = max(worst.reaction, float64(ours.reaction))
			}
			if l.spiky {
				worst.spikeSwitches += float64(ours.switches)
			}
		}
	}
	t.atMost("lasting overload: late frames, as a share of the fixed top rate's, at worst", percent(worst.lateShare), percent(0.1))
	t.atMost("lasting overload: first drop, at worst", nanos(worst.reaction), nanos(0.5e9))
	t.atMost("isolated spikes: switches", count(worst.spikeSwitches), count(0))
}

// startSimulated returns a started app on simulated time.
func startSimulated(cfg app.Config) (a *tactustest.App, stop func()) {
	owner := new(noTest)
	a = tactustest.Start(owner, cfg)
	return a, owner.cleanup
}
