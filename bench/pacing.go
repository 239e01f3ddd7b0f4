package main

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/bench/internal/cputime"
	"github.com/tactus/tactus/internal/stats"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func pacingBenchmarks() []benchmark {
	return []benchmark{
		{"pacing", "how late frames start in real time, and at what CPU", benchPacing},
		{"garbage", "the same beside a goroutine that churns a 32 MB heap", benchGarbage},
		{"crowd", "many apps, each under Run at 60 fps with 200 ns of work", benchCrowd},
		{"delivery", "frames delivered in 10 s at 1000 Hz", benchDelivery},
		{"rest", "a sleeping and a paused loop, 10 s each", benchRest},
	}
}

// pacerFunc runs at hz for d, and reports how late each frame began.
type pacerFunc func(hz float64, d time.Duration, late func(time.Duration))

func tactusPacer(pacing timeplugin.Pacing) pacerFunc {
	return func(hz float64, d time.Duration, late func(time.Duration)) {
		a, stop := start(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.IdleFPS, c.Pacing = hz, 0, pacing
		})}})
		defer stop()
		// A frame is due on a grid that starts at the first tick, whose time follows
		// from the first frame's TimeLeft. Lateness is read where a user would feel it.
		period := float64(time.Second) / hz
		var grid time.Time
		var slot float64
		a.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
			now := time.Now()
			if f.Number == 1 {
				grid = firstTick(a.Time, time.Duration(period))
				return
			}
			slot += period
			late(now.Sub(grid) - time.Duration(slot))
			if float64(f.Uptime) >= slot+period-1 { // a stall, after which the grid starts anew
				slot = float64(f.Uptime)
			}
		})
		runFor(a, d)
	}
}

// firstTick returns the earliest time at which the running frame's tick can have come,
// so that any error counts against tactus.
func firstTick(l *timeplugin.Loop, period time.Duration) (tick time.Time) {
	for range 10 {
		now := time.Now()
		if at := now.Add(l.TimeLeft() - period); at.After(tick) {
			tick = at
		}
	}
	return tick
}

func tickerPacer(hz float64, d time.Duration, late func(time.Duration)) {
	period := time.Duration(float64(time.Second) / hz)
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for begin := time.Now(); time.Since(begin) < d; {
		late(time.Since(<-ticker.C)) // a tick carries the time at which it was due
	}
}

// withSpareProcessors gives a pacer two more Ps than there are cores, so that the
// collector's workers cannot hold them all.
func withSpareProcessors(pace pacerFunc) pacerFunc {
	return func(hz float64, d time.Duration, late func(time.Duration)) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.NumCPU() + 2))
		pace(hz, d, late)
	}
}

type punctuality struct{ p50, p99, cpu figure }

// racePacers gives each pacer several turns, and pools what it measured.
func racePacers(hz float64, rounds int, turn time.Duration, pacers ...pacerFunc) []punctuality {
	lateness := make([][]time.Duration, len(pacers))
	cpu := make([]time.Duration, len(pacers))
	for range rounds {
		for i, pace := range pacers {
			before := cputime.Used()
			pace(hz, turn, func(late time.Duration) { lateness[i] = append(lateness[i], late) })
			cpu[i] += cputime.Used() - before
		}
	}
	results := make([]punctuality, len(pacers))
	for i := range results {
		results[i] = punctuality{
			p50: nanos(float64(stats.Quantile(lateness[i], 0.5))),
			p99: nanos(float64(stats.Quantile(lateness[i], 0.99))),
			cpu: percent(float64(cpu[i]) / float64(turn) / float64(rounds)),
		}
	}
	return results
}

func benchPacing(t *table) {
	for _, hz := range []float64{60, 120} {
		r := racePacers(hz, 4, 4*time.Second, tickerPacer, tactusPacer(timeplugin.Precise), tactusPacer(timeplugin.Spin), tactusPacer(timeplugin.Portable))
		ticker, precise, spin, portable := r[0], r[1], r[2], r[3]
		at := fmt.Sprintf(" at %v Hz", hz)
		t.lower("Precise p50"+at, precise.p50, "time.Ticker", ticker.p50, 100)
		t.lower("Precise p99"+at, precise.p99, "time.Ticker", ticker.p99, 15)
		t.within("Precise CPU"+at, precise.cpu, "time.Ticker", ticker.cpu, 1.5)
		t.lower("Spin p50"+at, spin.p50, "time.Ticker", ticker.p50, 100)
		t.lower("Spin p99"+at, spin.p99, "time.Ticker", ticker.p99, 30)
		t.within("Spin CPU"+at, spin.cpu, "time.Ticker", ticker.cpu, 0)
		t.within("Portable p50"+at, portable.p50, "time.Ticker", ticker.p50, 0)
		t.within("Portable p99"+at, portable.p99, "time.Ticker", ticker.p99, 0)
		t.within("Portable CPU"+at, portable.cpu, "time.Ticker", ticker.cpu, 0)
	}
}

func benchGarbage(t *table) {
	var done atomic.Bool
	var churner sync.WaitGroup
	churner.Go(func() {
		type node struct {
			next *node
			_    [120]byte
		}
		live := make([]*node, 32<<20/256)
		for i := 0; !done.Load(); i++ {
			live[i%len(live)] = &node{next: new(node)}
		}
		runtime.KeepAlive(live)
	})
	precise := tactusPacer(timeplugin.Precise)
	r := racePacers(60, 4, 3*time.Second, tickerPacer, precise, withSpareProcessors(tickerPacer), withSpareProcessors(precise))
	done.Store(true)
	churner.Wait()
	t.lower("Precise p50 at 60 Hz", r[1].p50, "time.Ticker", r[0].p50, 0)
	t.lower("Precise p99 at 60 Hz", r[1].p99, "time.Ticker", r[0].p99, 2)
	t.lower("p50 with two more Ps than cores", r[3].p50, "time.Ticker with them", r[2].p50, 0)
	t.lower("p99 with two more Ps than cores", r[3].p99, "time.Ticker with them", r[2].p99, 0)
}

func benchDelivery(t *table) {
	const hz, span = 1000, 10 * time.Second
	off := func(pace pacerFunc) figure {
		frames := 0.0
		pace(hz, span, func(time.Duration) { frames++ })
		return percent(math.Abs(1 - frames/(hz*span.Seconds())))
	}
	ours := off(tactusPacer(timeplugin.Precise))
	t.atMost("off the ideal count", ours, percent(0.005))
	t.plain("the same for time.Ticker", off(tickerPacer))
}

// countingClock counts its readings. Run takes one for each wake-up.
type countingClock struct{ readings atomic.Int64 }

func (c *countingClock) Now() time.Time {
	c.readings.Add(1)
	return time.Now()
}

func benchRest(t *table) {
	const settle, span = 200 * time.Millisecond, 10 * time.Second
	for _, state := range []string{"asleep", "paused"} {
		// A counted clock means Portable pacing, so an app on the system clock rests
		// beside it and shows in the CPU row.
		clock := new(countingClock)
		var frames atomic.Int64
		var running sync.WaitGroup
		for _, c := range []app.Clock{clock, nil} {
			a, stop := start(app.Config{Clock: c, Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
				c.SleepWhenIdle, c.IdleAfter = state == "asleep", 0
			})}})
			a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
				if frames.Add(1); state == "paused" {
					a.Lifecycle.Push("bench")
				}
			})
			running.Go(func() {
				defer stop()
				runFor(a, span+2*settle)
			})
		}
		time.Sleep(settle)
		framesBefore, wakesBefore, cpuBefore := frames.Load(), clock.readings.Load(), cputime.Used()
		time.Sleep(span)
		cpu := cputime.Used() - cpuBefore
		t.atMost(state+": frames", count(float64(frames.Load()-framesBefore)), count(0))
		t.atMost(state+": wake-ups", count(float64(clock.readings.Load()-wakesBefore)), count(0))
		t.plain(state+": CPU of the process", nanos(float64(cpu)))
		running.Wait()
	}
}
