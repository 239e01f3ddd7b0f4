package timeplugin

import (
	"sync"

	"github.com/tactus/tactus/internal/callbacks"
)

// frameStage says where the latest frame is.
type frameStage uint8

const (
	ended     frameStage = iota
	running              // its posts or callbacks are being called
	suspended            // it has begun and waits, as between Update and Render
)

// frames runs a frame's posts and phases: begin, run, end.
type frames struct {
	stage   frameStage
	driver  *Driver // whose tick began it; nil under Step
	mu      sync.Mutex
	current Frame // written by the owner, under mu
	report  func(callback string, err error)
	phases  [phaseCount]callbacks.List[Frame]
	meter   meter
	why     reasons
}

// begin numbers the next frame, publishes it, and fixes which callbacks belong to it.
func (f *frames) begin(s frameSpan, t *timeline, driver *Driver, timing frameTiming) {
	next := &f.current
	f.mu.Lock()
	next.Number++
	next.Delta, next.RealDelta, next.Scale, next.Idle = s.delta, s.realDelta, s.scale, s.idle
	next.Elapsed, next.Uptime = t.elapsed, t.uptime()
	f.mu.Unlock()

	f.stage, f.driver = suspended, driver
	f.meter.begin(timing)
	f.why.wakes.frameBegan(next.Uptime)
	f.why.requests.frameBegan(next.Uptime)
	callbacks.HoldAll(f.phases[:])
}

// run runs the phases from first to last. Posts go before Input.
func (f *frames) run(first, last Phase, mail *mailbox) {
	if mail.isWatched() {
		defer mail.endTurn(mail.beginTurn(turnOf(first, last), f.current))
	}
	f.stage = running
	if f.meter.detail != unmeasured {
		f.runMeasured(first, last, mail)
	} else {
		if first == Input && mail.posts.pending() {
			mail.runPosts()
		}
		callbacks.CallAll(f.phases[first:last+1], &f.current, f.report)
	}
	f.stage = suspended
}

// runMeasured reads the clock only after a phase that ran something.
func (f *frames) runMeasured(first, last Phase, mail *mailbox) {
	m := &f.meter
	m.start(first)
	if first == Input && mail.posts.pending() {
		m.beginPhase("posts")
		mail.runPosts()
		m.endPhase(&m.current.Posts)
	}
	for p := first; p <= last; p++ {
		if f.phases[p].Len() == 0 {
			continue
		}
		if m.watchesCallbacks() {
			m.phase = p
			m.beginPhase(p.String())
			callbacks.CallEach(&f.phases[p], f.current, f.report, m)
			m.lap(&m.current.Phases[p])
		} else {
			callbacks.Call(&f.phases[p], f.current, f.report)
			m.endPhase(&m.current.Phases[p])
		}
	}
	m.stop()
}

// end ends the latest frame, unless that has ended already.
func (f *frames) end() {
	if f.stage == ended {
		return
	}
	f.stage = ended
	callbacks.ReleaseAll(f.phases[:])
	if f.meter.detail == byPhase {
		f.meter.publish(f.current, f.driver != nil && f.driver.run == notRun)
	}
}

func (f *frames) snapshot() Frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

func (f *frames) phase() (phase Phase, inFrame bool) {
	for p := range f.phases {
		if f.phases[p].Calling() {
			phase = Phase(p)
		}
	}
	return phase, f.stage == running
}

// requested reports whether a Once or an OnDemand callback waits for its phase.
func (f *frames) requested() bool {
	for p := range f.phases {
		if f.phases[p].Requested() {
			return true
		}
	}
	return false
}
