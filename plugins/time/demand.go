package timeplugin

import (
	"sync/atomic"
	"time"
)

// demand is what decides whether frames are wanted. Any goroutine sets the
// atomics, and each tick takes them in.
type demand struct {
	paused    atomic.Bool
	resumed   atomic.Bool // since the last tick
	woken     atomic.Bool // since the last tick
	requested atomic.Bool // since the last frame
	holds     atomic.Int64
	wakes     atomic.Uint64

	lastWake time.Duration // in host time
	wakeOwed bool          // no frame has followed lastWake yet
}

// Wake says that something happened: the loop leaves idle or sleep at once, and
// stays at its full rate for Config.IdleAfter. Safe from any goroutine.
func (l *Loop) Wake() {
	l.demand.wakes.Add(1)
	l.demand.woken.Store(true)
	l.link.nudge()
}

// Wakes counts the calls of Wake, to find what keeps a loop from idling. Safe
// from any goroutine.
func (l *Loop) Wakes() uint64 { return l.demand.wakes.Load() }

// RequestFrame asks a sleeping loop for one more frame, without ending its
// idleness. Called in every frame, it keeps the loop at the idle rate. Safe
// from any goroutine.
func (l *Loop) RequestFrame() {
	if !l.demand.requested.Load() {
		l.demand.requested.Store(true)
		l.link.nudge()
	}
}

// KeepAwake holds the loop at its full rate until release, which may be called
// again. Both are safe from any goroutine.
func (l *Loop) KeepAwake() (release func()) {
	l.demand.holds.Add(1)
	l.demand.woken.Store(true)
	l.link.nudge()
	var released atomic.Bool
	return func() {
		if !released.Swap(true) {
			l.demand.holds.Add(-1)
		}
	}
}

// Pause stops frames after the current one. Posts and signals still run. It
// exists for the lifecycle plugin, whose Push lets several reasons overlap.
// Safe from any goroutine.
func (l *Loop) Pause() { l.demand.paused.Store(true) }

// Resume ends a pause, and counts as a wake. The time paused is in no frame's
// Delta or RealDelta. Safe from any goroutine.
func (l *Loop) Resume() {
	if !l.demand.paused.Load() {
		return
	}
	// In this order, no tick can see the pause end without seeing the resume.
	l.demand.resumed.Store(true)
	l.demand.paused.Store(false)
	l.link.nudge()
}

// IsPaused reports whether the loop is paused. Safe from any goroutine.
func (l *Loop) IsPaused() bool { return l.demand.paused.Load() }

// takeIn notes the wakes since the last tick, and reports a resume.
func (d *demand) takeIn(now time.Duration) (resumed bool) {
	resumed = take(&d.resumed)
	if take(&d.woken) || resumed {
		d.lastWake, d.wakeOwed = now, true
	}
	if d.holds.Load() > 0 {
		d.lastWake = now
	}
	return resumed
}

func (d *demand) frameBegan() { take(&d.requested) }

// take clears a flag, and skips the costly write where it is clear already.
func take(flag *atomic.Bool) bool { return flag.Load() && flag.Swap(false) }

func (l *Loop) isIdle() bool {
	d := &l.demand
	return (l.cfg.IdleFPS > 0 || l.cfg.SleepWhenIdle) && l.hostTime-d.lastWake >= l.cfg.IdleAfter &&
		!d.wakeOwed && !d.woken.Load() && !d.resumed.Load() && d.holds.Load() == 0
}

func (l *Loop) isAsleep(idle bool) bool {
	return idle && l.cfg.SleepWhenIdle && !l.demand.requested.Load() && !l.posts.pending()
}
