package timeplugin

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// Wake says that something happened: the loop leaves idle or sleep at once, and
// stays at its full rate for Config.IdleAfter. Safe from any goroutine.
func (l *Loop) Wake() {
	l.frames.why.wakes.note()
	l.countWake()
}

func (l calls) Waker() (wake func()) {
	var pc [1]uintptr
	runtime.Callers(2, pc[:])
	return func() {
		l.frames.why.wakes.add(caller{pc: pc[0]})
		l.countWake()
	}
}

func (l *Loop) countWake() {
	l.demand.wakes.Add(1)
	l.demand.woken.Store(true)
	l.mail.link.requestTick()
}

// Wakes counts the calls of Wake, to find what keeps a loop from idling. Safe
// from any goroutine.
func (l *Loop) Wakes() uint64 { return l.demand.wakes.Load() }

// RequestFrame asks a sleeping loop for one more frame, without ending its
// idleness. Called in every frame, it keeps the loop at the idle rate. Safe
// from any goroutine.
func (l *Loop) RequestFrame() {
	l.frames.why.requests.note()
	if !l.demand.requested.Load() {
		l.demand.requested.Store(true)
		l.mail.link.requestTick()
	}
}

// KeepAwake holds the loop at its full rate until release, which may be called
// again. The option [Named] names the hold for [Loop.Why]. Both are safe from any
// goroutine.
func (l *Loop) KeepAwake(options ...Option) (release func()) {
	holder := l.frames.why.holds.take(options)
	l.demand.holds.Add(1)
	l.demand.woken.Store(true)
	l.mail.link.requestTick()
	var released atomic.Bool
	return func() {
		if !released.Swap(true) {
			l.demand.holds.Add(-1)
			l.frames.why.holds.count(holder, -1)
			if l.cfg.IdleAfter > 0 { // which counts from here
				l.frames.why.wakes.add(holder)
			}
		}
	}
}

// Pause stops frames after the current one. Posts and signals still run. It is one
// of the lifecycle plugin's reasons, under the name "Loop.Pause". Safe from any
// goroutine.
func (l *Loop) Pause() { l.setOwnReason(true) }

// Resume ends a Pause, and no other reason. The time paused is in no frame's Delta
// or RealDelta, and the end of a pause counts as a wake. Safe from any goroutine.
func (l *Loop) Resume() { l.setOwnReason(false) }

func (l *Loop) setOwnReason(present bool) {
	if onPause := seam.Of(l).OnPause; onPause != nil {
		onPause(present)
	} else {
		l.setPaused(present) // without the lifecycle plugin there is no other reason
	}
}

func (l *Loop) setPaused(paused bool) {
	switch d := &l.demand; {
	case paused == d.paused.Load():
	case paused:
		if !d.resumed.Load() && l.IsRunning() {
			d.pausedAt.Store(int64(l.clock.steady()))
		}
		d.steps.Store(0) // any that the last pause left over
		d.paused.Store(true)
	default:
		if l.IsRunning() {
			l.frames.why.wakes.add(caller{name: "resume"})
		}
		// In this order, no tick can see the pause end without seeing the resume.
		d.resumed.Store(true)
		d.paused.Store(false)
		l.mail.link.requestTick()
	}
}

// StepPaused makes a paused loop run one frame, under any host, as a debugger's "next
// frame" does. The frame is one interval long or, where steppers run, one step. It
// does nothing unless the loop is paused. Safe from any goroutine.
func (l *Loop) StepPaused() {
	if l.demand.paused.Load() {
		l.demand.steps.Add(1)
		l.mail.link.requestTick()
	}
}

// IsPaused reports whether the loop is paused. Safe from any goroutine.
func (l *Loop) IsPaused() bool { return l.demand.paused.Load() }

// activity is what the loop is doing, from least to most busy.
type activity uint8

const (
	over     activity = iota // the app has quit, or the driver is detached
	paused                   // no frames; posts and signals still run
	stepping                 // paused, but StepPaused has asked for a frame
	asleep                   // no frames until something asks for one
	idle                     // frames at the idle rate
	hurried                  // idle, but a callback or a timer waits, so the next frame comes at the full rate
	resuming                 // a pause has ended, but no tick has told its listeners yet
	active                   // frames at the full rate
)

func (a activity) wantsFrames() bool { return a >= idle }

func (a activity) isIdle() bool { return a >= asleep && a <= hurried }

// demand collects the reasons for and against running frames, and sums them up as
// an activity. Any goroutine sets the atomics. Its times are host times.
type demand struct {
	paused    atomic.Bool
	resumed   atomic.Bool  // since the last tick
	woken     atomic.Bool  // since the last tick
	requested atomic.Bool  // since the last frame
	pausedAt  atomic.Int64 // on the steady clock
	holds     atomic.Int64
	steps     atomic.Int64 // calls of StepPaused that have had no frame yet

	wakeOwed  bool // no frame has followed lastWake yet
	added     bool // a callback that a sleep would keep from running has had no frame yet
	lastWake  time.Duration
	idleAfter time.Duration
	whenIdle  activity // what the config makes of idleness: active, idle or asleep

	wakes atomic.Uint64
}

func (d *demand) init(cfg Config) {
	d.idleAfter = cfg.IdleAfter
	switch {
	case cfg.SleepWhenIdle:
		d.whenIdle = asleep
	case cfg.IdleFPS > 0:
		d.whenIdle = idle
	default:
		d.whenIdle = active
	}
}

// takeResume reports whether a pause has ended since it was last called.
func (d *demand) takeResume() bool {
	resumed := take(&d.resumed)
	if resumed {
		d.woken.Store(true)
	}
	return resumed
}

// poll dates the wakes since the last tick.
func (d *demand) poll(now time.Duration) {
	if take(&d.woken) {
		d.lastWake, d.wakeOwed = now, true
	}
	if d.holds.Load() > 0 {
		d.lastWake = now
	}
}

func (d *demand) activity(now time.Duration, postsWaiting bool) activity {
	switch {
	case d.paused.Load(): // read before resumed, which Resume sets first
		if d.steps.Load() > 0 {
			return stepping
		}
		return paused
	case d.resumed.Load():
		return resuming
	case now-d.lastWake < d.idleAfter || d.wakeOwed || d.woken.Load() || d.holds.Load() > 0:
		return active
	case d.added:
		return hurried
	case postsWaiting || d.requested.Load():
		return max(idle, d.whenIdle)
	default:
		return d.whenIdle
	}
}

func (d *demand) takeStep() {
	if d.steps.Add(-1) < 0 { // a new pause has cleared the count meanwhile
		d.steps.Add(1)
	}
}

// frameBegan notes that the requests so far have their frame.
func (d *demand) frameBegan() {
	take(&d.requested)
	d.added = false
}

// take clears a flag, and skips the costly write where it is clear already.
func take(flag *atomic.Bool) bool { return flag.Load() && flag.Swap(false) }
