package main

import (
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
)

func scheduleBenchmarks() []benchmark {
	return []benchmark{
		{"timers", "one-shot timers, with 100,000 pending", benchTimers},
		{"pending", "a frame in which no timer is due", benchPending},
	}
}

const pendingTimers = 100_000

func startScheduler() (a *tactus.App, s *schedule.Scheduler, stop func()) {
	a, stop = start(app.Config{Plugins: []app.Plugin{schedule.Plugin}})
	return a, app.Require(a, schedule.Plugin), stop
}

// delays returns n durations, spread at random over a span that begins at least.
func delays(n int, least, span time.Duration) []time.Duration {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]time.Duration, n)
	for i := range all {
		all[i] = least + time.Duration(random.Int64N(int64(span)))
	}
	return all
}

func benchTimers(t *table) {
	benchFire(t)
	benchScopedFire(t)
	benchCancel(t)
}

// benchScopedFire sets and fires 100 timers a frame, as a screen or a level would.
func benchScopedFire(t *table) {
	const perFrame = 100
	waits, fire := delays(perFrame, 0, time.Millisecond), func() {}
	through := func(door func(*tactus.App) func(time.Duration)) (contender, func()) {
		a, stop := start(app.Config{Plugins: []app.Plugin{scope.Plugin}})
		after := door(a)
		return batchOf(perFrame, 100_000, func() {
			for _, d := range waits {
				after(d)
			}
			a.Time.Step(1)
		}), stop
	}
	scoped, stopScoped := through(func(a *tactus.App) func(time.Duration) {
		screen := app.Require(a, scope.Plugin).New("screen")
		return func(d time.Duration) { screen.After(d, fire) }
	})
	defer stopScoped()
	plain, stopPlain := through(func(a *tactus.App) func(time.Duration) {
		s := app.Require(a, schedule.Plugin)
		return func(d time.Duration) { s.After(d, fire) }
	})
	defer stopPlain()
	r := race(51, scoped, plain)
	t.within("schedule and fire in a scope, 100 a frame", r[0], "on the scheduler", r[1], 1.2)
	t.atMost("allocations a timer in a scope", allocations(scoped), count(0))
}

// benchFire schedules all timers and then fires them. The span is far shorter
// than firing takes, so the runtime's timers are never timed while they wait.
func benchFire(t *table) {
	const span, frames = 10 * time.Millisecond, 100
	a, s, stop := startScheduler()
	defer stop()
	waits := delays(pendingTimers, 0, span)

	fired := 0
	fire := func() { fired++ }
	ours := func() int {
		fired = 0
		for _, d := range waits {
			s.After(d, fire)
		}
		for range frames {
			a.Time.StepDuration(span / frames)
		}
		return fired
	}
	r := race(15, ours, func() int {
		var fired atomic.Int64
		done := make(chan struct{})
		fire := func() {
			if fired.Add(1) == pendingTimers {
				close(done)
			}
		}
		for _, d := range waits {
			time.AfterFunc(d, fire)
		}
		<-done
		return pendingTimers
	})
	t.lower("schedule and fire", r[0], "time.AfterFunc", r[1], 4)
	t.atMost("allocations a timer fired", allocations(ours), count(0))
}

func benchCancel(t *table) {
	_, s, stop := startScheduler()
	defer stop()
	waits := delays(pendingTimers+1, time.Hour, time.Hour) // one more, so that each round differs
	fn := func() {}
	ours, theirs := make([]schedule.Timer, pendingTimers), make([]*time.Timer, pendingTimers)
	for i := range pendingTimers {
		ours[i], theirs[i] = s.After(waits[i], fn), time.AfterFunc(waits[i], fn)
	}
	each := func(op func(i int, d time.Duration)) contender {
		next := 0
		return func() int {
			for i := range pendingTimers {
				next = (next + 1) % len(waits)
				op(i, waits[next])
			}
			return pendingTimers
		}
	}

	// Each timer is replaced in its turn, as a server renews its timeouts.
	renew := each(func(i int, d time.Duration) {
		ours[i].Cancel()
		ours[i] = s.After(d, fn)
	})
	r := race(31, renew, each(func(i int, d time.Duration) {
		theirs[i].Stop()
		theirs[i] = time.AfterFunc(d, fn)
	}))
	t.lower("schedule, and cancel later", r[0], "time.AfterFunc", r[1], 3)

	r = race(31,
		each(func(_ int, d time.Duration) { s.After(d, fn).Cancel() }),
		each(func(_ int, d time.Duration) { time.AfterFunc(d, fn).Stop() }))
	t.lower("schedule, and cancel at once", r[0], "time.AfterFunc", r[1], 3)
	t.atMost("allocations a timer cancelled", allocations(renew), count(0))
	for _, timer := range theirs {
		timer.Stop()
	}
}

func benchPending(t *table) {
	frameWith := func(timers int) (contender, func()) {
		a, s, stop := startScheduler()
		for _, d := range delays(timers, 1000*time.Hour, time.Hour) {
			s.After(d, func() {})
		}
		return repeat(100_000, func() { a.Time.Step(1) }), stop
	}
	many, stopMany := frameWith(1_000_000)
	defer stopMany()
	none, stopNone := frameWith(0)
	defer stopNone()
	r := race(31, many, none)
	t.within("a frame, 1,000,000 pending", r[0], "with none", r[1], 1.2)
}
