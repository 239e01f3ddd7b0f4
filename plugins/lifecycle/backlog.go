package lifecycle

import (
	"fmt"
	"slices"
)

const (
	maxPendingChanges = 65536
	// Up to this many reasons, each Change has a copy of its own. Beyond it,
	// copies would take memory in the square of their number.
	maxCopiedReasons = 64
)

// edit is a push or a pop.
type edit struct {
	reason Reason
	pushed bool
}

// backlog is the changes that listeners have yet to hear. It stores edits, and
// works out the reasons of each as it is taken. A timeplugin.Inbox would not do,
// because an edit that is dropped still counts for the reasons of later ones.
type backlog struct {
	heard   []Reason // the reasons before the first edit; never written in place
	edits   []edit
	dropped int
}

func (b *backlog) put(e edit) {
	if len(b.edits) == maxPendingChanges {
		b.advance()
		b.dropped++
	}
	b.edits = append(b.edits, e)
}

// takeLoss says how many changes were dropped since the last call, if any were.
func (b *backlog) takeLoss() (err error) {
	if b.dropped > 0 {
		err = fmt.Errorf("listeners missed the oldest %d events, because more than %d came between two ticks", b.dropped, maxPendingChanges)
	}
	b.dropped = 0
	return err
}

func (b *backlog) take() (_ Change, ok bool) {
	if len(b.edits) == 0 {
		return Change{}, false
	}
	e := b.advance()
	reasons := slices.Clip(b.heard)
	if len(reasons) <= maxCopiedReasons {
		reasons = append([]Reason(nil), reasons...)
	}
	paused := len(reasons) > 0
	return Change{Reason: e.reason, Pushed: e.pushed, Reasons: reasons, Paused: paused, Resumed: !paused}, true
}

// advance applies the first edit to heard, and removes it.
func (b *backlog) advance() edit {
	e := b.edits[0]
	b.edits = b.edits[1:]
	switch last := len(b.heard) - 1; {
	case e.pushed:
		b.heard = append(b.heard, e.reason)
	case b.heard[0] == e.reason:
		b.heard = b.heard[1:]
	case b.heard[last] == e.reason:
		b.heard = slices.Clip(b.heard[:last])
	default:
		b.heard = slices.DeleteFunc(slices.Clone(b.heard), func(r Reason) bool { return r == e.reason })
	}
	return e
}
