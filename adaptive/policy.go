package adaptive

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/words"
)

// Policy is the rule by which a [Governor] moves.
type Policy int

// The policies. Each prints as its lower-case word.
const (
	// Auto is Predictive, unless one of the thresholds of Stepwise has been changed.
	Auto Policy = iota
	// Stepwise moves one rung at a time, by the thresholds in [Config]. It
	// returns only when work is under half the higher rung's frame.
	Stepwise
	// Predictive works out what each frame would have been worth on the other
	// rungs, and moves to the one that would have done best. It has no thresholds
	// to set.
	Predictive
)

func (p Policy) String() string { return words.Enum("Policy", p, "auto", "stepwise", "predictive") }

// policy chooses settings. It reads the governor's state and never writes it.
type policy interface {
	// observe takes a sample. A Reason other than ReasonNone asks for a move.
	observe(Sample) (setting, Decision)
	// observeHeat takes a reading that is not yet in the state, and returns the
	// rung to be on.
	observeHeat(now time.Duration, reading Thermal) (rung int)
	// moved says that the setting has changed. The state still holds the time
	// of the switch before.
	moved(now time.Duration, why Reason)
	// restart says that the next sample does not follow on from the last.
	restart()
	// forget ends any back-off, because the load is another.
	forget()
	// dwell is the least time from the last switch to a return.
	dwell() time.Duration
	// hot reports whether heat keeps the rate from rising.
	hot() bool
}

// setting is a rung and a step of the render scale. At 0, each is at its best.
type setting struct{ rung, scale int }

const scaleSteps = 5

func renderScale(step int) float64 { return [scaleSteps]float64{1, 0.85, 0.75, 0.6, 0.5}[step] }

// state is what a governor knows under either policy.
type state struct {
	maxFPS    float64
	displayHz float64 // 0 without a display
	limit     float64 // 0 without one
	heat      ThermalStatus
	ladder    Ladder
	minScale  int // the last step of renderScale that is allowed

	setting
	switchedAt time.Duration
	load       load
}

func (st *state) lowestRung() int { return st.ladder.Len() - 1 }

// rateOn returns the rate that frames would run at on a rung, which a limit may
// hold below the rung's own.
func (st *state) rateOn(rung int) float64 {
	fps := st.ladder.Rung(rung)
	if st.limit > 0 && st.limit < fps {
		fps, _ = Fit(st.limit, st.displayHz)
	}
	return fps
}

func (st *state) running() float64 { return st.rateOn(st.rung) }

// nextLower returns the highest rung under the running rate, or else the current.
func (st *state) nextLower() int {
	for i := st.rung + 1; i < st.ladder.Len(); i++ {
		if st.ladder.Rung(i) < st.running() {
			return i
		}
	}
	return st.rung
}

// refresh returns the display's period in seconds, or the top rate's without one.
func (st *state) refresh() float64 {
	if st.displayHz > 0 {
		return 1 / st.displayHz
	}
	return 1 / st.maxFPS
}

// lateAfter returns the longest interval that is on time, in seconds: half a
// refresh more than the frame, which a display rounds up to whole refreshes.
func (st *state) lateAfter(vsync bool) float64 {
	frame, refresh := 1/st.running(), st.refresh()
	if vsync || st.displayHz > 0 {
		frame = math.Ceil(frame/refresh-tolerance) * refresh
	}
	return frame + refresh/2
}

// cameLate reports whether a sample's interval was too long, tools' time aside.
func (st *state) cameLate(s Sample) bool {
	frame := 1 / st.running()
	// Under vsync, a tool that tips a frame over costs it a whole refresh.
	tippedOver := s.Work.Seconds() <= frame && (s.Work+s.Excused).Seconds() > frame
	return !tippedOver && (s.Interval-s.Excused).Seconds() > st.lateAfter(s.VSync)
}

// load is the recent mean time of a frame, in seconds.
type load struct {
	cpu, gpu float64
	known    bool
	samples  float64 // since the last switch, before which the times were others
}

// loadSpan is the time constant of a load, in seconds: long enough to even out
// single frames, and short enough to show a new scene within a second.
const loadSpan = 0.4

func (l *load) add(s Sample, frame float64) {
	l.samples, l.known = l.samples+1, true
	weight := min(1, max(frame/loadSpan, 1/l.samples))
	// One long pause must not pass for a heavier scene.
	l.cpu += weight * (min(s.Work.Seconds(), 2*frame) - l.cpu)
	l.gpu += weight * (min(s.GPU.Seconds(), 2*frame) - l.gpu)
}
