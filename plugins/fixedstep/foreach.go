package fixedstep

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
)

// AllCores is the [Pool.Cores] that follows runtime.GOMAXPROCS.
const AllCores = -1

// chunksPerCore is small enough that claiming chunks costs nothing, and large
// enough that one slow chunk leaves no core idle for long.
const chunksPerCore = 32

// Pool steps independent items of type T side by side. The zero value uses one
// core. It has goroutines only during ForEach, so there is nothing to close.
// Keep it from one step to the next, and do not copy it.
type Pool[T any] struct {
	// Cores is how many goroutines share the items, the caller's included, or
	// AllCores. Unset, it is 1. [World.Cores] gives the configured number.
	Cores int

	busy    atomic.Bool
	help    func() // bound once, because "go p.method()" allocates
	helpers sync.WaitGroup

	// The call in progress:
	items   []T
	step    Step
	fn      func(T, Step) error
	chunk   int
	claimed atomic.Int64

	mu       sync.Mutex
	failures []Failure
}

// ForEach calls fn once for each item, passing step on, and returns when all
// have finished. On one core it goes in order, on the calling goroutine. If any
// call fails or panics the rest still run, and the error is a [*ForEachError].
// With an fn that is no new closure, such as (*Room).Step, it allocates nothing.
// Safe from any goroutine, but it panics if the pool is in use.
func (p *Pool[T]) ForEach(items []T, step Step, fn func(T, Step) error) error {
	if fn == nil {
		panic("tactus: ForEach with a nil function; pass one")
	}
	if p.Cores < AllCores {
		return fmt.Errorf("tactus: Pool.Cores is %d, so no item ran; it must be positive, 0 for one core, or AllCores", p.Cores)
	}
	if p.busy.Swap(true) {
		panic("tactus: ForEach on a pool that is in use; give each nested or concurrent call a Pool of its own")
	}
	defer p.finish()

	cores := p.Cores
	if cores == AllCores {
		cores = runtime.GOMAXPROCS(0)
	}
	cores = max(1, min(cores, len(items)))
	p.items, p.step, p.fn, p.chunk = items, step, fn, max(1, len(items)/cores/chunksPerCore)
	p.claimed.Store(0)
	if p.help == nil {
		p.help = func() { p.helpFrom(cursor{}) }
	}
	p.helpers.Add(cores - 1)
	for range cores - 1 {
		go p.help()
	}
	p.work(new(cursor))
	p.helpers.Wait()

	if len(p.failures) == 0 {
		return nil
	}
	slices.SortFunc(p.failures, func(a, b Failure) int { return cmp.Compare(a.Index, b.Index) })
	return &ForEachError{Failures: p.failures}
}

// finish waits too, for the case that fn ended the caller's goroutine.
func (p *Pool[T]) finish() {
	p.helpers.Wait()
	p.items, p.fn, p.failures = nil, nil, nil
	p.busy.Store(false)
}

// cursor is the items that one goroutine has claimed and not begun.
type cursor struct{ next, end int }

func (p *Pool[T]) helpFrom(c cursor) {
	returned := false
	defer func() {
		if returned {
			p.helpers.Done()
			return
		}
		p.fail(c.next-1, guard.ErrExited) // fn called runtime.Goexit
		go p.helpFrom(c)
	}()
	p.work(&c)
	returned = true
}

func (p *Pool[T]) work(c *cursor) {
	for c.next < c.end || p.claim(c) {
		if err := p.runChunk(c); err != nil {
			p.fail(c.next-1, err)
		}
	}
}

func (p *Pool[T]) claim(c *cursor) bool {
	end := int(p.claimed.Add(int64(p.chunk)))
	c.next, c.end = end-p.chunk, min(end, len(p.items))
	return c.next < c.end
}

// runChunk runs until the end of the chunk or the first failure, so that all its
// items share one recover.
func (p *Pool[T]) runChunk(c *cursor) (err error) {
	defer guard.Catch(&err)
	step, fn := p.step, p.fn
	for _, item := range p.items[c.next:c.end] {
		c.next++
		if err := fn(item, step); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pool[T]) fail(index int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures = append(p.failures, Failure{Index: index, Err: err})
}

// Failure is one item that failed in [Pool.ForEach].
type Failure struct {
	Index int   // among the items
	Err   error // an *app.PanicError, or the error that was returned
}

// ForEachError is the failures of one [Pool.ForEach], in the order of the items.
type ForEachError struct{ Failures []Failure }

func (e *ForEachError) Error() string {
	lines := make([]string, len(e.Failures))
	for i, f := range e.Failures {
		lines[i] = fmt.Sprintf("item %d: %v", f.Index, f.Err)
	}
	return "tactus: ForEach: " + strings.Join(lines, "\n")
}

// Unwrap returns each failure's Err. Safe from any goroutine.
func (e *ForEachError) Unwrap() []error {
	errs := make([]error, len(e.Failures))
	for i, f := range e.Failures {
		errs[i] = f.Err
	}
	return errs
}
