package budget

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin runs work in the time that frames leave over.
var Plugin = app.DefineWith("budget", defaults, newBudget, timeplugin.Plugin)

// Budget holds an app's pending work.
type Budget struct {
	ctx  *app.Context
	cfg  Config
	loop *timeplugin.Loop
	tape *seam.Playback

	lines   [3]line // by priority, from Urgent down
	pending int
	release func() // of the hold on the loop, while work is pending
	calling bool

	between    *timeplugin.Signal // runs calls in the time that the host has offered
	offered    bool               // since the last frame
	spareUntil time.Duration      // on the loop's MeasureClock
	callsLeft  int                // of MaxCalls, until the next frame
}

func newBudget(c *app.Context, cfg Config) (*Budget, error) {
	b := &Budget{ctx: c, cfg: cfg, loop: app.Require(c, timeplugin.Plugin), tape: seam.Of(c).Playback}
	b.line(Normal).patience, b.line(Background).patience = 100*time.Millisecond, time.Second
	b.loop.OnFrame(timeplugin.Render, b.onFrame, timeplugin.Named("budget"), timeplugin.Order(math.MaxInt))
	b.between = b.loop.NewSignal("budget", b.betweenFrames)
	b.tape.RaiseBudget = b.between.Raise
	b.loop.TimeLeft() // so that the loop notes when each frame starts, from the first
	b.loop.OnWhy(b.why)
	c.OnStop(b.stop)
	return b, nil
}

func (b *Budget) line(p Priority) *line { return &b.lines[p-Urgent] }

// Add has step called again and again, on the owner, until it returns true. A call
// should take from 10 µs to 1 ms. If Config.MaxItems are pending, the work is dropped
// and reported to OnError; after Stop it is dropped. It panics if step is nil. Owner
// only.
func (b *Budget) Add(step func() (done bool), options ...Option) Work {
	if step == nil {
		panic("tactus: Add with nil work; pass a function")
	}
	it := &item{budget: b, step: step, line: b.line(Normal)}
	var scope deferrer
	for _, o := range options {
		switch {
		case o.hasPriority:
			it.line = b.line(o.priority)
		case o.scope != nil:
			scope = o.scope
		default:
			it.name = o.name
		}
	}
	if it.name == "" {
		it.name = timeplugin.NameOf(step)
	}
	if b.ctx.State() > app.Stopping {
		return Work{}
	}
	if b.pending == b.cfg.MaxItems {
		b.ctx.Report(it.name, fmt.Errorf("the work was dropped, because %d items are pending; cancel what is stale, or raise MaxItems", b.pending))
		return Work{}
	}

	if scope != nil {
		if it.forget = scope.Defer(it.drop); it.step == nil { // the scope was closed already
			return Work{}
		}
		if hooks := seam.Find[seam.Scope](scope); hooks != nil {
			(*hooks).Describe("work", func() []string { return []string{it.name} })
		}
	}
	if it.line.items.Len() == 0 {
		it.line.due = b.loop.Uptime() + it.line.patience
	}
	it.place = it.line.items.PushBack(it)
	if b.pending++; b.pending == 1 {
		b.release = b.loop.KeepAwake()
	}
	return Work{it}
}

func (b *Budget) remove(it *item) {
	it.line.items.Remove(it.place)
	it.line.owed = it.line.owed && it.line.items.Len() > 0
	it.place, it.step = nil, nil
	if it.forget != nil {
		it.forget()
	}
	if b.pending--; b.pending == 0 {
		b.release()
	}
}

func (b *Budget) why() (causes []timeplugin.Cause) {
	for i := range b.lines {
		for place := b.lines[i].items.Front(); place != nil; place = place.Next() {
			causes = append(causes, timeplugin.Cause{Kind: "work", Name: place.Value.(*item).name})
		}
	}
	return causes
}

// Drain runs all pending work to its end, in the usual order but without frames. It
// is for tests. It returns ctx's error if that ends first, and panics inside a call
// of the work. Owner only.
func (b *Budget) Drain(ctx context.Context) error {
	if b.calling {
		panic("tactus: Drain inside budgeted work, which would call itself; call it between frames")
	}
	if b.pending > 0 && b.tape.IsOutside() {
		b.tape.Miss("a call of the budget's Drain from outside any callback")
	}
	for b.pending > 0 {
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("tactus: Drain left %d items of work: %w", b.pending, err)
		}
		b.call(b.next(math.MaxInt64), b.loop.MeasureClock())
	}
	return nil
}

func (b *Budget) stop(context.Context) error {
	if b.pending > 0 {
		b.ctx.Logger().Warn("Stop dropped unfinished work", "items", b.pending)
	}
	for b.pending > 0 {
		b.remove(b.next(math.MaxInt64))
	}
	return nil
}
