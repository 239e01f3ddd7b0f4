package budget

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// onFrame fills the time that is left, and then makes the calls that are still owed,
// for which it has kept room.
func (b *Budget) onFrame(f timeplugin.Frame) {
	offered := b.offered
	b.offered, b.callsLeft = false, b.cfg.MaxCalls
	if b.pending == 0 || b.loop.IsPaused() {
		b.playCalls() // A recording has some only if it had work that this app lacks.
		return
	}
	for i := range b.lines {
		// A call is owed in the last frame before it is overdue. The half allows for jitter.
		l := &b.lines[i]
		l.owed = l.items.Len() > 0 && f.Uptime+f.RealDelta*3/2 >= l.due
	}
	start := b.loop.MeasureClock()
	allowance, now, calls := b.allowance(), start, 0
	if b.tape.HasReadings() { // after allowance, whose reading comes before those of the calls
		b.playCalls()
		return
	}
	for allowance >= 0 && !offered {
		it := b.next(allowance)
		if it == nil {
			break
		}
		owedCalls, owedTime := b.owedBeside(it)
		if calls+owedCalls >= b.cfg.MaxCalls || now-start+it.cost+owedTime > allowance {
			break
		}
		b.record(it)
		now = b.call(it, now)
		calls++
	}
	for i := range b.lines {
		if l := &b.lines[i]; l.owed && calls < b.cfg.MaxCalls {
			b.record(l.first())
			now = b.call(l.first(), now)
			calls++
		}
	}
	b.callsLeft -= calls
	b.loop.Charge(now - start)
}

// allowance returns the time that this frame's calls may take. It is negative if
// there is none.
func (b *Budget) allowance() time.Duration {
	left := b.loop.TimeLeft()
	switch {
	case left == 0:
		return -1
	case seam.Of(b.loop).HostPresents():
		return min(left-b.cfg.Margin, b.cfg.MaxBeforePresent)
	default:
		return left - b.cfg.Margin
	}
}

// next returns the item whose turn it is, passing over those that cost more than limit.
func (b *Budget) next(limit time.Duration) *item {
	for i := range b.lines {
		for place := b.lines[i].items.Front(); place != nil; place = place.Next() {
			if it := place.Value.(*item); it.cost <= limit {
				return it
			}
		}
	}
	return nil
}

// owedBeside sums up the calls that are owed to other items than it.
func (b *Budget) owedBeside(it *item) (calls int, cost time.Duration) {
	for i := range b.lines {
		if l := &b.lines[i]; l.owed && l.first() != it {
			calls, cost = calls+1, cost+l.first().cost
		}
	}
	return calls, cost
}

// call gives an item its turn, which begins at start, and returns when it ended.
func (b *Budget) call(it *item, start time.Duration) (end time.Duration) {
	if l := it.line; it == l.first() {
		served := b.loop.Uptime()
		if l.owed {
			served = max(served, l.due) // owed calls come a little early, which must not add up
		}
		l.owed, l.due = false, served+l.patience
	}
	it.line.items.MoveToBack(it.place)

	b.calling = true
	defer func() { b.calling = false }()
	done := true // if it panics
	b.ctx.Guard(it.name, func() { done = it.step() })
	end = b.loop.MeasureClock()
	it.learn(end - start)
	if done {
		Work{it}.Cancel()
	}
	if b.pending == 0 {
		b.loop.RequestFrame() // the call came after the drawing, so its result is not shown yet
	}
	return end
}
