package timeplugin

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
)

// Measurement is where one frame's time went.
type Measurement struct {
	// Frame is the frame that was measured. Its RealDelta is the gap before it.
	Frame Frame
	// Start is when its work began, on [Loop.MeasureClock].
	Start time.Duration
	// Interval is the gap that was planned, and so the frame's budget. Late is
	// how long after its due time the work began; under a host's driver, whose
	// stamps may be on another clock, how long after it the tick came. Under Step
	// both are 0.
	Interval, Late time.Duration
	// Skipped counts the ticks since the last frame that ran none.
	Skipped int
	// Posts is the time in posted functions, and Phases that in each [Phase].
	Posts  time.Duration
	Phases [phaseCount]time.Duration
	// Work is Posts plus Phases, less Charged, which is what tools claimed
	// through [Loop.Charge].
	Work, Charged time.Duration
}

// CallbackMeasurement is one run of one frame callback.
type CallbackMeasurement struct {
	Name            string
	Phase           Phase
	Start, Duration time.Duration // Start is on [Loop.MeasureClock]
}

// Measure adds a listener that hears of each frame once it has ended, from the
// next frame on. Owner only, as is remove.
func (l *Loop) Measure(listener func(Measurement)) (remove func()) {
	return l.meter.frames.On(listener)
}

// MeasureCallbacks adds a listener that hears of each frame callback as it
// ends. That costs two clock readings a callback. Owner only, as is remove.
func (l *Loop) MeasureCallbacks(listener func(CallbackMeasurement)) (remove func()) {
	return l.meter.callbacks.On(listener)
}

// MeasureClock reads the clock behind measurements: the app's clock, as the
// time since New. Safe from any goroutine.
func (l *Loop) MeasureClock() time.Duration {
	if l.systemClock {
		return time.Since(l.origin) // half the cost of Now
	}
	return l.clock.Now().Sub(l.origin)
}

// Charge claims d of the current frame for a tool, such as an overlay, so that
// watching an app does not lower its rate. Owner only.
func (l *Loop) Charge(d time.Duration) { l.meter.charged = nanos.Add(l.meter.charged, max(d, 0)) }

// frameTiming is what the driver knows of a frame's punctuality.
type frameTiming struct {
	interval, late time.Duration
	skipped        int
	tick           time.Time // under Run, and for a frame that was due at a set time
}

type meter struct {
	frames    *app.Event[Measurement]
	callbacks *app.Event[CallbackMeasurement]

	active   bool // this frame reads the clock
	byPhase  bool
	governed bool // the driver needs the frame's whole work

	current  Measurement
	tick     time.Time
	work     time.Duration // of the last frame, tools included
	charged  time.Duration
	tickWork time.Duration // work that the display estimator has not seen
}

func (l *Loop) initMeter() {
	l.meter.frames = app.NewEvent[Measurement](l.ctx, "measure")
	l.meter.callbacks = app.NewEvent[CallbackMeasurement](l.ctx, "measure callbacks")
}

func (m *meter) begin(governed bool, timing frameTiming) {
	m.byPhase = m.frames.Listeners()+m.callbacks.Listeners() > 0
	m.active, m.governed = m.byPhase || governed, governed
	m.work, m.charged = 0, 0
	if m.byPhase {
		m.current = Measurement{Interval: timing.interval, Late: timing.late, Skipped: timing.skipped}
		m.tick = timing.tick
	}
}

func (m *meter) lastWork() (own, charged time.Duration) { return max(0, m.work-m.charged), m.charged }

func (m *meter) takeTickWork() (work time.Duration) {
	work, m.tickWork = m.tickWork, 0
	return work
}

func (m *meter) addWork(d time.Duration) {
	m.work += max(d, 0)
	m.tickWork = m.work
}

// runMeasured is runPhases with a clock. It reads that only after a stretch
// that ran something.
func (l *Loop) runMeasured(first, last Phase) {
	m := &l.meter
	start := l.MeasureClock()
	mark := start
	lap := func() time.Duration {
		before := mark
		mark = l.MeasureClock()
		return max(0, mark-before)
	}

	if first == Input {
		m.current.Start = start
		if l.posts.pending() {
			l.posts.drain(l.report)
			m.current.Posts = lap()
		}
	}
	for p := first; p <= last; p++ {
		if l.phases[p].Len() == 0 {
			continue
		}
		if m.callbacks.Listeners() > 0 {
			l.callMeasuringEach(p, mark)
		} else {
			l.phases[p].Call(l.frame, l.report)
		}
		if m.byPhase {
			m.current.Phases[p] = lap()
		}
	}
	if !m.byPhase {
		lap()
	}
	m.addWork(mark - start)
}

func (l *Loop) callMeasuringEach(p Phase, start time.Duration) {
	l.phases[p].CallEach(l.frame, l.report, func(name string) {
		end := l.MeasureClock()
		l.meter.callbacks.Emit(CallbackMeasurement{Name: name, Phase: p, Start: start, Duration: max(0, end-start)})
		start = l.MeasureClock()
		l.Charge(start - end)
	})
}

func (l *Loop) publishMeasurement() {
	m := &l.meter
	if !m.byPhase {
		return
	}
	m.current.Frame = l.frame
	if !m.tick.IsZero() {
		m.current.Late += max(0, m.current.Start-m.tick.Sub(l.origin))
	}
	m.current.Work, m.current.Charged = m.lastWork()
	if !m.governed {
		m.frames.Emit(m.current)
		return
	}
	// A listener's time delays the next tick like any other, until it charges it.
	start := l.MeasureClock()
	m.frames.Emit(m.current)
	m.addWork(l.MeasureClock() - start)
}
