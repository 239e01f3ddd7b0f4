package replay

import (
	"slices"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
)

// version1 plays that format, which holds frames but not the loop's other turns.
// Stored recordings depend on the exact order in which it does things.
type version1 struct {
	*Replay
	wall time.Time // of the entry being played

	// own is the pause changes that the app has made by itself in playback, and whose
	// records have not been read yet. Those records are skipped.
	own      []change
	applying bool // listeners are hearing recorded changes, not the app's own
}

func newVersion1(r *Replay, start time.Time, addSum func(order int)) *version1 {
	v := &version1{Replay: r, wall: start}
	r.lifecycle.OnChange(v.onChange)
	// Its checksums came after the render callbacks that were added before the first tick.
	r.loop.NewSignal("replay", func() { addSum(0) }).Raise()
	return v
}

func (v *version1) play(e *entry, handlers []func()) error {
	if e.kind == kindFrame {
		return v.playFrame(e, handlers)
	}
	v.playTick(e, handlers)
	return nil
}

func (v *version1) playFrame(e *entry, handlers []func()) error {
	v.own = v.own[:0]
	if v.loop.IsPaused() {
		v.passTo(e.at)
	}
	v.pin(e.at.wall)
	if len(e.events) > 0 {
		if err := seam.Of(v.input).Pin(e.events); err != nil {
			return err
		}
	}
	if len(handlers) > 0 {
		if err := v.loop.Post(func() { callAll(handlers) }); err != nil {
			return err
		}
	}
	seam.Of(v.loop).StepFrame(e.turn.Frame)
	return nil
}

func (v *version1) playTick(e *entry, handlers []func()) {
	// Skip delivers signals, which did not happen live between two entries of one tick.
	if e.at.loop > v.loop.Uptime() || len(e.changes) > 0 {
		v.passTo(e.at)
	}
	v.pin(e.at.wall)
	v.makeChanges(e.changes)
	callAll(handlers)
	if e.hasDue {
		v.clock.Poke()
	}
}

func (v *version1) pin(wall time.Time) {
	v.wall = wall
	seam.Of(v.clock).Pin(wall)
}

// passTo lets time pass with no frame. In a pause the clock's own timer would deliver
// its moment a little earlier or later than it did live. So the clock is pinned just
// before the moment, until a recorded tick delivers it.
func (v *version1) passTo(at stamp) {
	v.pin(at.wall)
	if moment, pending := v.clock.Moment(); pending && !at.wall.Before(moment) {
		seam.Of(v.clock).Pin(moment.Add(-1))
	}
	if v.loop.Frame().Number == 0 {
		at.loop = 0 // uptime starts with the first frame
	}
	v.loop.Skip(max(0, at.loop-v.loop.Uptime()))
}

// onChange is the first of the app's listeners. It restores the recorded time for
// the others, and re-arms the clock's timer so that it does not fire.
func (v *version1) onChange(c lifecycle.Change) {
	if moment, pending := v.clock.Moment(); pending {
		seam.Of(v.clock).Pin(v.wall)
		v.clock.SetMoment(moment)
	}
	if !v.applying && len(v.own) < maxEntryRecords {
		v.own = append(v.own, change{pushed: c.Pushed, reason: c.Reason})
	}
}

func (v *version1) makeChanges(changes []change) {
	made := false
	for _, c := range changes {
		if i := slices.Index(v.own, c); i >= 0 {
			v.own = slices.Delete(v.own, i, i+1)
			continue
		}
		if made = true; c.pushed {
			v.lifecycle.Push(c.reason)
		} else {
			v.lifecycle.Pop(c.reason)
		}
	}
	if made {
		v.applying = true
		defer func() { v.applying = false }()
		v.loop.Skip(0)
	}
}

func callAll(handlers []func()) {
	for _, handle := range handlers {
		handle()
	}
}
