package timeplugin

import "time"

// Measurement is where one frame's time went.
type Measurement struct {
	// Frame is the frame that was measured. Its RealDelta is the gap before it.
	Frame Frame
	// Start is when its work began, on [Loop.MeasureClock].
	Start time.Duration
	// Interval is the gap that was planned, and so the frame's budget. Late is
	// how long after the frame was due its work began, under Run, or its tick came,
	// under another host. Under Step both are 0.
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
	l.noteListener()
	return l.frames.meter.frames.On(listener)
}

// MeasureCallbacks adds a listener that hears of each frame callback as it
// ends. That costs two clock readings a callback. Owner only, as is remove.
func (l *Loop) MeasureCallbacks(listener func(CallbackMeasurement)) (remove func()) {
	l.noteListener()
	return l.frames.meter.callbacks.On(listener)
}

func (l *Loop) noteListener() {
	m := &l.frames.meter
	m.heard, m.heardByApp = true, m.heardByApp || !l.playback.IsOutside()
}

// MeasureClock reads the clock behind measurements: the app's clock, as the
// time since New. Safe from any goroutine.
func (l *Loop) MeasureClock() time.Duration { return l.clock.read() }

// Charge claims d of the current frame for a tool, such as an overlay, so that
// watching an app does not lower its rate. Owner only.
func (l *Loop) Charge(d time.Duration) { l.frames.meter.charge(d) }
