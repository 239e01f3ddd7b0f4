package schedule

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// repeat is what cycles, effects and cron jobs have in common.
type repeat struct {
	kind       Kind
	name       string
	rhythm     rhythm
	background *background // nil on the loop

	effect, expiry ref // of an effect, whose two items end together

	runs, failures uint64
}

// rhythm decides when a repeat runs, and what its callback is told.
type rhythm interface {
	fmt.Stringer
	// begin starts counting, and returns the first deadline.
	begin(s *Scheduler) (due int64)
	// advance counts the runs that are due by this frame, and returns the next deadline.
	advance(s *Scheduler) (due int64)
	// run calls the callback once for all of those, unless it is still running.
	run()
}

// newRepeat checks what all repeats need. fn is the user's function.
func (s *Scheduler) newRepeat(kind Kind, name string, fn any) (*repeat, error) {
	if reflect.ValueOf(fn).IsNil() {
		return nil, fmt.Errorf("tactus: %v with a nil callback; pass a function", kind)
	}
	if s.ctx.State() >= app.Stopping {
		return nil, timeplugin.ErrStopped
	}
	return &repeat{kind: kind, name: cmp.Or(name, guard.FuncName(fn))}, nil
}

func (r *repeat) refuse(err error) error { return fmt.Errorf("tactus: %v %q: %w", r.kind, r.name, err) }

// item starts counting, and returns r as an item.
func (r *repeat) item(s *Scheduler, on Timeline) *item {
	return &item{kind: int8(r.kind), timeline: int8(on), name: r.name, repeat: r, due: r.rhythm.begin(s)}
}

func (r *repeat) isBusy() bool { return r.background != nil && r.background.busy }

// background is the state of a repeat that runs off the loop.
type background struct {
	cancel context.CancelFunc
	busy   bool
}

// offLoop makes r a background repeat, and returns the callback that starts a run.
func offLoop[T any](s *Scheduler, r *repeat, fn func(context.Context, T) error) func(T) {
	ctx, cancel := context.WithCancel(s.pool.ctx)
	r.background = &background{cancel: cancel}
	return func(run T) {
		r.background.busy = true
		s.pool.submit(&work{
			name: r.name,
			ctx:  ctx,
			run:  func() error { return fn(ctx, run) },
			done: func(err error) {
				r.background.busy = false
				if s.reportFailure(ctx, r.name, err) {
					r.failures++
				}
			},
		})
	}
}
