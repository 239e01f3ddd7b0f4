package timeplugin

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// detail is how closely a frame is measured. Each level costs more clock readings.
type detail uint8

const (
	unmeasured detail = iota
	inTotal           // for the governor and the display estimator
	byPhase           // for listeners
)

// frameTiming is what a driver knows about a frame as it begins. Under Step it is zero.
type frameTiming struct {
	interval, late time.Duration
	skipped        int
	lateFromMark   bool // late counts on from the tick to the start of the work
	needsWork      bool // the driver will ask how long the frame took
}

// meter measures where a frame's time goes.
type meter struct {
	detail    detail
	needsWork bool
	work      time.Duration // of the latest frame, tools included
	charged   time.Duration
	unseen    time.Duration // work that the display estimator has not taken yet
	heard     bool          // there has been a listener; until then a frame spares the events' cache lines

	frames    *app.Event[Measurement]
	callbacks *app.Event[CallbackMeasurement]
	clock     *appClock
	zones     *seam.Zones

	lateFromMark                     bool
	started, lapStart, callbackStart time.Duration
	current                          Measurement
}

func (m *meter) init(c *app.Context, clock *appClock) {
	m.frames = app.NewEvent[Measurement](c, "measure")
	m.callbacks = app.NewEvent[CallbackMeasurement](c, "measure callbacks")
	m.clock, m.zones = clock, new(seam.Zones)
	m.zones.Now = clock.read
}

func (m *meter) begin(timing frameTiming) {
	m.work, m.charged, m.needsWork = 0, 0, timing.needsWork
	switch {
	case m.heard && m.frames.Listeners()+m.callbacks.Listeners() > 0:
		m.detail, m.lateFromMark = byPhase, timing.lateFromMark
		m.current = Measurement{Interval: timing.interval, Late: timing.late, Skipped: timing.skipped}
	case timing.needsWork:
		m.detail = inTotal
	default:
		m.detail = unmeasured
	}
}

// start begins a stretch of phases. The time between two stretches is not work.
func (m *meter) start(first Phase) {
	now := m.clock.read()
	m.started, m.lapStart, m.callbackStart = now, now, now
	if first == Input {
		m.current.Start = now
		if m.lateFromMark {
			m.current.Late += max(0, now-m.clock.markedAt)
		}
	}
}

// lap stores the time since the last lap.
func (m *meter) lap(into *time.Duration) {
	if m.detail == byPhase {
		now := m.clock.read()
		*into = max(0, now-m.lapStart)
		m.lapStart, m.callbackStart = now, now
	}
}

func (m *meter) stop() {
	if m.detail != byPhase {
		m.lapStart = m.clock.read()
	}
	m.addWork(m.lapStart - m.started)
}

// callbackEnded tells the listeners, and charges the time that they take.
func (m *meter) callbackEnded(phase Phase, name string) {
	end := m.clock.read()
	m.callbacks.Emit(CallbackMeasurement{Name: name, Phase: phase, Start: m.callbackStart, Duration: max(0, end-m.callbackStart)})
	m.callbackStart = m.clock.read()
	m.charge(m.callbackStart - end)
}

func (m *meter) charge(d time.Duration) { m.charged = nanos.Add(m.charged, max(d, 0)) }

func (m *meter) addWork(d time.Duration) {
	m.work += max(d, 0)
	m.unseen = m.work
}

func (m *meter) lastWork() (own, charged time.Duration) { return max(0, m.work-m.charged), m.charged }

func (m *meter) takeUnseenWork() (work time.Duration) {
	work, m.unseen = m.unseen, 0
	return work
}

func (m *meter) publish(frame Frame) {
	m.current.Frame = frame
	m.current.Work, m.current.Charged = m.lastWork()
	if !m.needsWork {
		m.frames.Emit(m.current)
		return
	}
	// A listener delays the next tick like any other work, unless it charges its time.
	start := m.clock.read()
	m.frames.Emit(m.current)
	m.addWork(m.clock.read() - start)
}
