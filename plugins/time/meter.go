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
	byPhase           // for listeners and the profiler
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
	detail     detail
	needsWork  bool
	work       time.Duration // of the latest frame, tools included
	charged    time.Duration
	unseen     time.Duration // work that the display estimator has not taken yet
	heard      bool          // there has been a listener; until then a frame spares the events' cache lines
	heardByApp bool          // and not only by a host or a tool

	frames    *app.Event[Measurement]
	callbacks *app.Event[CallbackMeasurement]
	clock     *appClock
	zones     *seam.Zones

	lateFromMark                     bool
	started, lapStart, callbackStart time.Duration
	current                          Measurement

	// The profiler takes itself out of the zones during a frame whose names it does
	// not record, so the meter holds on to it meanwhile.
	profiler                         seam.Recorder
	stretchZone, phaseZone, callZone uint64
	phase                            Phase
	callback                         string // the one that is running, if callbacks are watched
}

// frameRecorder is a seam.Recorder that is told of each frame before any listener.
// hosted says that a host chose when the frame's tick came.
type frameRecorder interface {
	EndFrame(m *Measurement, hosted bool)
}

func (m *meter) init(c *app.Context, clock *appClock) {
	m.frames = app.NewEvent[Measurement](c, "measure")
	m.callbacks = app.NewEvent[CallbackMeasurement](c, "measure callbacks")
	m.clock, m.zones = clock, seam.Of(c).Zones
	m.zones.Now = clock.read
}

func (m *meter) begin(timing frameTiming) {
	m.work, m.charged, m.needsWork = 0, 0, timing.needsWork
	switch {
	case m.zones.On() || m.heard && m.frames.Listeners()+m.callbacks.Listeners() > 0:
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
	if m.zones.On() {
		m.profiler = m.zones.Recorder
		m.stretchZone = m.profiler.Begin(seam.KindFrame, "frame", nil, now)
	}
}

// beginPhase opens the zone of a phase, or of the posts.
func (m *meter) beginPhase(name string) {
	if m.zones.On() {
		m.phaseZone = m.zones.Recorder.Begin(seam.KindPhase, name, nil, m.lapStart)
	}
}

// endPhase stores the time since the last phase ended.
func (m *meter) endPhase(into *time.Duration) {
	if m.detail == byPhase {
		m.callbackStart = m.clock.read()
		m.lap(into)
	}
}

// lap is endPhase where the clock has just been read for the end of a callback.
func (m *meter) lap(into *time.Duration) {
	now := m.callbackStart
	*into, m.lapStart = max(0, now-m.lapStart), now
	if m.zones.On() {
		m.zones.Recorder.End(m.phaseZone, now)
	}
}

func (m *meter) stop() {
	if m.detail != byPhase {
		m.lapStart = m.clock.read()
	}
	m.addWork(m.lapStart - m.started)
	m.endStretch()
}

func (m *meter) endStretch() {
	if m.profiler != nil {
		m.profiler.End(m.stretchZone, m.lapStart)
		m.profiler = nil
	}
}

func (m *meter) watchesCallbacks() bool {
	return m.detail == byPhase && (m.zones.On() || m.callbacks.Listeners() > 0)
}

// Begin and End make the meter a callbacks.Watcher. A callback begins where the
// last one ended, so each costs one clock reading.
func (m *meter) Begin(name string) {
	m.callback = name
	if m.zones.On() {
		m.callZone = m.zones.Recorder.Begin(seam.KindCallback, name, nil, m.callbackStart)
	}
}

func (m *meter) End() {
	start, end := m.callbackStart, m.clock.read()
	m.callbackStart = end
	if m.zones.On() {
		m.zones.Recorder.End(m.callZone, end)
	}
	if m.callbacks.Listeners() > 0 {
		m.callbacks.Emit(CallbackMeasurement{Name: m.callback, Phase: m.phase, Start: start, Duration: max(0, end-start)})
		m.callbackStart = m.clock.read()
		m.charge(m.callbackStart - end)
	}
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

func (m *meter) publish(frame Frame, hosted bool) {
	m.endStretch() // if runtime.Goexit cut it short
	m.current.Frame = frame
	m.current.Work, m.current.Charged = m.lastWork()
	if !m.needsWork {
		m.tell(hosted)
		return
	}
	// A listener delays the next tick like any other work, unless it charges its time.
	start := m.clock.read()
	m.tell(hosted)
	m.addWork(m.clock.read() - start)
}

func (m *meter) tell(hosted bool) {
	if profiler, ok := m.zones.Recorder.(frameRecorder); ok {
		profiler.EndFrame(&m.current, hosted)
	}
	m.frames.Emit(m.current)
}
