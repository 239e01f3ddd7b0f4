package app

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/stacks"
)

// Enter marks the app as running user code until the matching [Context.Leave],
// which makes Stop refuse. It reports whether no such code was running already,
// and no [Context.Hold] is open. Only a plugin that drives the app, as the loop
// does, needs it. Owner only.
func (c *Context) Enter() (outermost bool) { return c.app.owner.enter() }

// Leave ends a [Context.Enter]. Owner only.
func (c *Context) Leave() { c.app.owner.leave() }

// Hold marks the app as being run until release, which makes Stop refuse. It is
// for a plugin that waits between callbacks, as the loop's Run does: unlike time
// after [Context.Enter], that wait is not a hang. A callback that still runs a
// [Config.StopTimeout] after ctx has ended is logged with its stack. Owner only,
// as is release.
func (c *Context) Hold(ctx context.Context) (release func()) {
	a := c.app
	a.owner.marks.Add(oneHold)
	cancelLog := a.logHangAfter(ctx, a.stopTimeout)
	a.owner.unknown.Store(true)
	return sync.OnceFunc(func() {
		cancelLog()
		a.owner.marks.Add(-oneHold)
	})
}

// owner is what other goroutines can see of the one that owns the app. A turn is
// its time from an outermost enter to the matching leave.
type owner struct {
	marks     atomic.Int32 // open enters in the low bits, and holds above them
	watchdogs []*watchdog

	// Identifying a goroutine is too slow for every turn, so the next turn does it
	// only when unknown is set.
	unknown   atomic.Bool
	mu        sync.Mutex
	goroutine stacks.Goroutine

	logged atomic.Bool // this turn has been logged as a hang
}

const oneHold = 1 << 24

func (o *owner) enter() (outermost bool) {
	if len(o.watchdogs) > 0 || o.unknown.Load() {
		o.watchTurn()
	}
	return o.marks.Add(1) == 1
}

func (o *owner) leave() { o.marks.Add(-1) }

// enterAlone enters only if no turn or hold is open.
func (o *owner) enterAlone() bool { return o.marks.CompareAndSwap(0, 1) }

func (o *owner) inTurn() bool { return o.marks.Load()%oneHold != 0 }

func (o *owner) watchTurn() {
	if o.inTurn() {
		return
	}
	if o.unknown.Load() {
		o.identify()
	}
	for _, w := range o.watchdogs {
		w.beginTurn()
	}
}

func (o *owner) identify() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.goroutine.SetCurrent()
	o.unknown.Store(false)
	o.logged.Store(false)
}
