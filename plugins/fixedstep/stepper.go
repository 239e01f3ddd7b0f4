package fixedstep

import (
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
)

// Stepper is one simulation and its rate. It needs at least one of its three
// callbacks. One that panics is reported, and everything else still runs.
type Stepper struct {
	// Name appears in errors and profiles. Unset, it is that of a callback.
	Name string
	// Hz is the steps in a second of game time, from 0.001 to 1,000,000, rounded
	// to 0.001.
	Hz float64
	// Variable gives one step a frame, as long as the frame, in place of Hz.
	Variable bool
	// Ready, if set, is asked before each batch how many steps may run, such as
	// those whose inputs have arrived. Time for further steps waits, up to
	// Config.MaxFrameDelta or one step, and the rest of it is lost. It cannot go
	// with Variable.
	Ready func() int
	// Scale, if set, is asked before each batch how fast this stepper's time runs
	// beside game time. Its steps keep their length, and come more or less often. It
	// must return a finite number, 0 or more.
	Scale func() float64
	// Before and After run around the steps in every frame, even one with none.
	Before, After func(Batch)
	// Step moves the simulation on by one step. If it sets the loop's scale to 0, the
	// batch ends with it, and the time for the rest waits.
	Step func(Step)
}

// Batch is what one stepper does in one frame.
type Batch struct {
	// Steps counts the steps, which may be none.
	Steps int
	// Alpha, in [0, 1), is the part of a step left over after them.
	Alpha float64
	// Overrun is set when more steps were due than the cap allows.
	Overrun bool
	// Lost is the game time thrown away, by the clamp and the overrun policy.
	Lost time.Duration
	// Time is the time that the frame stands for, by the clock given to
	// [World.SetClock], and zero without one. In worker mode it is that of the
	// latest frame in the batch, however late the batch runs.
	Time time.Time
}

// Step is what a callback knows about the step it runs in.
type Step struct {
	// Number counts the stepper's steps from 1.
	Number uint64
	// Index, from 0, is the step's place among the Count steps of its batch.
	Index, Count int
	// Delta is the game time that the step covers. At a fixed rate it is always
	// the same: 1/Hz, cut to whole nanoseconds.
	Delta time.Duration
}

// runner is a stepper that has been added.
type runner struct {
	Stepper

	time     accumulator
	delta    time.Duration
	number   uint64
	losing   int // how many batches in a row have lost time, up to one past lastingLoss
	carry    nanos.Carry
	cutShort bool         // by a scale of 0; the rest of that batch waits until time runs again
	backlog  atomic.Int64 // the time left after the last batch, for the loop's clamp
	removed  atomic.Bool
	counter  *counter // nil unless it only counts steps
}

func newRunner(s Stepper) (*runner, error) {
	var callback any
	switch {
	case s.Step != nil:
		callback = s.Step
	case s.After != nil:
		callback = s.After
	case s.Before != nil:
		callback = s.Before
	default:
		return nil, fmt.Errorf("tactus: stepper %q has no callback; set its Step", s.Name)
	}
	if s.Name == "" {
		s.Name = guard.FuncName(callback)
	}
	r := &runner{Stepper: s}
	if s.Variable && s.Ready != nil {
		return nil, fmt.Errorf("tactus: stepper %q is Variable, so its steps cannot wait; give it an Hz, or drop Ready", s.Name)
	}
	if s.Variable {
		return r, nil
	}
	if !(s.Hz >= minHz && s.Hz <= maxHz) {
		return nil, fmt.Errorf("tactus: stepper %q: Hz is %v; it must be from 0.001 to 1000000, unless Variable is set", s.Name, s.Hz)
	}
	r.time = newAccumulator(s.Hz)
	r.delta = r.time.length(1)
	return r, nil
}

// run runs one batch. A removal ends it at once.
func (r *runner) run(fed feed, c *Coordinator, fail func(name string, err error)) Batch {
	if r.Scale != nil {
		scale := r.scale(fail)
		fed.Delta, fed.Lost = min(r.carry.Scale(fed.Delta, scale), longest), min(new(nanos.Carry).Scale(fed.Lost, scale), longest)
		fed.Scale *= scale
	}
	batch, delta := Batch{Steps: 1, Lost: fed.Lost}, fed.Delta
	switch {
	case r.Variable:
	case r.cutShort && fed.Scale == 0 && fed.Delta == 0:
		batch = Batch{Alpha: almostOne}
	default:
		r.cutShort = false
		batch, delta = r.time.advance(fed, &c.cfg, r.ready(fail)), r.delta
	}
	batch.Time = fed.at
	wasFrozen := c.isFrozen()
	call(r, r.Before, batch, fail)
	for i := 0; i < batch.Steps && r.Step != nil && !r.removed.Load() && !c.playback.GivesUpAfter(int64(i)); i++ {
		if i > 0 && !wasFrozen && c.isFrozen() {
			r.time.giveBack(int64(batch.Steps - i))
			batch.Steps, batch.Alpha, r.cutShort = i, almostOne, true
			break
		}
		r.number++
		call(r, r.Step, Step{Number: r.number, Index: i, Count: batch.Steps, Delta: delta}, fail)
	}
	if c.cfg.Overrun == Carry {
		r.backlog.Store(int64(r.time.left))
	}
	call(r, r.After, batch, fail)
	return batch
}

// scale asks Scale. After a panic or a wrong answer, time runs as it does without.
func (r *runner) scale(fail func(string, error)) (scale float64) {
	err := guard.Run(func() { scale = r.Scale() })
	if err == nil && !isScale(scale) {
		err = fmt.Errorf("its Scale returned %v; it must be a finite number, 0 or more", scale)
	}
	if err != nil {
		fail(r.Name, err)
		return 1
	}
	return scale
}

// ready asks Ready. After a panic no step runs, since none was allowed.
func (r *runner) ready(fail func(string, error)) (steps int64) {
	if r.Ready == nil {
		return math.MaxInt64
	}
	if err := guard.Run(func() { steps = int64(max(r.Ready(), 0)) }); err != nil {
		fail(r.Name, err)
	}
	return steps
}

// lastingLoss is how many batches in a row must lose time before it is no hiccup.
const lastingLoss = 30

// hasBegunToLag is given every batch. It returns true at most once, when more
// than lastingLoss batches in a row have lost time.
func (r *runner) hasBegunToLag(batch Batch) bool {
	switch {
	case r.losing > lastingLoss:
	case batch.Lost == 0 || r.time.waiting:
		r.losing = 0
	default:
		r.losing++
		return r.losing > lastingLoss
	}
	return false
}

func call[T any](r *runner, callback func(T), v T, fail func(string, error)) {
	if callback == nil || r.removed.Load() {
		return
	}
	if err := guard.Run(func() { callback(v) }); err != nil {
		fail(r.Name, err)
	}
}
