package budget

import "github.com/tactus/tactus/internal/seam"

// How many calls fit depends on the machine, so a recording holds each. It names the item
// by its priority and its place in the line, which is nearly always the first.

func (b *Budget) record(it *item) {
	if !b.tape.IsRecording() {
		return
	}
	place := 0
	for e := it.place.Prev(); e != nil; e = e.Prev() {
		place++
	}
	for i := range b.lines {
		if it.line == &b.lines[i] {
			b.tape.Write(seam.Reading{Source: seam.FromBudget, Value: int64(place*len(b.lines) + i)})
		}
	}
}

// playCalls makes the calls that were recorded in the running turn.
func (b *Budget) playCalls() {
	for range b.cfg.MaxCalls {
		r, ok := b.tape.Read(seam.FromBudget)
		if !ok {
			return
		}
		lines := uint64(len(b.lines))
		e := b.lines[uint64(r.Value)%lines].items.Front()
		for place := uint64(r.Value) / lines; place > 0 && e != nil; place-- {
			e = e.Next()
		}
		if e == nil {
			b.tape.Lack("budgeted work that was added from outside")
			return
		}
		b.call(e.Value.(*item), b.loop.MeasureClock())
	}
}
