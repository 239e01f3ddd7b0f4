package fixedstep

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// Coordinator is the stepping of a [World] with no app around it, for a loop of
// your own, a fuzz test or a tool that runs a match again. Its owner is the
// goroutine that calls Advance.
type Coordinator struct {
	cfg      Config
	scaler   scaler
	runners  []*runner
	running  atomic.Pointer[runner]
	old      bool           // see followOldRules
	scale    func() float64 // the loop's, where the steppers may read it
	playback *seam.Playback // likewise

	mu    sync.Mutex
	added []*runner // they join runners when the next pass begins
}

// NewCoordinator returns a coordinator with no steppers. A zero in cfg stands
// for the default, and Mode must be Inline. Safe from any goroutine.
func NewCoordinator(cfg Config) (*Coordinator, error) {
	err := cfg.Validate()
	if cfg.Mode == Worker {
		err = errors.Join(err, app.BadField("Mode", cfg.Mode, "Inline, because a coordinator steps on the goroutine that calls Advance"))
	}
	if err != nil {
		return nil, fmt.Errorf("tactus: cannot build the coordinator: %w", err)
	}
	return &Coordinator{cfg: cfg}, nil
}

// Add is [World.Add] with no loop to keep awake. Safe from any goroutine, as is
// remove.
func (c *Coordinator) Add(s Stepper) (remove func(), err error) {
	r, err := newRunner(s)
	if err != nil {
		return nil, err
	}
	c.add(r)
	return func() { r.removed.Store(true) }, nil
}

func (c *Coordinator) add(r *runner) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.added) == cap(c.added) {
		// A paused app runs no pass, and may still add and remove without end.
		c.added = slices.DeleteFunc(c.added, isRemoved)
	}
	c.added = append(c.added, r)
}

func isRemoved(r *runner) bool { return r.removed.Load() }

// Advance runs the steppers for one frame of the given real length and time
// scale. It returns their panics joined, each as an *app.CallbackError. It
// panics inside a stepper. Owner only.
func (c *Coordinator) Advance(realDelta time.Duration, scale float64) error {
	if realDelta < 0 || !isScale(scale) {
		return fmt.Errorf("tactus: Advance(%v, %v); the delta and the scale must be finite, and 0 or more", realDelta, scale)
	}
	var errs []error
	fail := func(name string, err error) {
		errs = append(errs, &app.CallbackError{Plugin: pluginName, Callback: name, Err: err})
	}
	fed := feed{Span: c.scaler.span(realDelta, c.cfg.frameDelta(allowance{}), scale)}
	c.pass(func(r *runner) { r.run(fed, c, fail) })
	return errors.Join(errs...)
}

// each visits the steppers, even during a pass on another goroutine.
func (c *Coordinator) each(visit func(*runner)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, runners := range [...][]*runner{c.runners, c.added} {
		for _, r := range runners {
			if !isRemoved(r) {
				visit(r)
			}
		}
	}
}

// isFrozen reports that the loop's time scale is 0.
func (c *Coordinator) isFrozen() bool { return c.scale != nil && !c.old && c.scale() == 0 }

// pass visits the steppers in order. Those added meanwhile wait for the next.
func (c *Coordinator) pass(visit func(*runner)) {
	if c.running.Load() != nil {
		panic("tactus: the steppers were run from inside one of them; steps do not nest, so let this one return first")
	}
	c.mu.Lock()
	c.runners = slices.DeleteFunc(append(c.runners, c.added...), isRemoved)
	clear(c.added)
	c.added = c.added[:0]
	c.mu.Unlock()

	defer c.running.Store(nil)
	for _, r := range c.runners {
		if !isRemoved(r) {
			c.running.Store(r)
			visit(r)
		}
	}
}
