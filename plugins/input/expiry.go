package input

import (
	"slices"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// frozenPatience is how long input waits for a reader while game time stands.
	frozenPatience = 250 * time.Millisecond
	maxMarks       = 4096
)

// expiry keeps old input from readers at a time scale of 0. No fixed step runs then,
// and the first one afterwards must not act on a press that the player has forgotten.
type expiry struct {
	frozen bool
	marks  []mark // oldest first
	floor  totals // what came before has expired
}

// mark is the totals at some time: those of an action, or else those of the history.
type mark struct {
	uptime time.Duration
	action *Action
	edges  edges
	total  totals
}

// expire runs in each frame at a scale of 0, and in the first frame after those.
func (in *Input) expire(f timeplugin.Frame) {
	e := &in.expiry
	old := 0
	for ; old < len(e.marks) && (f.Uptime-e.marks[old].uptime > frozenPatience || len(e.marks)-old > maxMarks); old++ {
		if m := &e.marks[old]; m.action != nil {
			m.action.expired = m.edges
		} else {
			e.floor = m.total
		}
	}
	e.marks = slices.Delete(e.marks, 0, old)

	wasFrozen := e.frozen
	switch e.frozen = f.Scale == 0; {
	case !e.frozen:
		e.marks = slices.Delete(e.marks, 0, len(e.marks))
	case !wasFrozen:
		for _, a := range in.bindings.actions {
			e.markActions(f.Uptime, a)
			e.markActions(f.Uptime, a.players...)
		}
		e.marks = append(e.marks, mark{uptime: f.Uptime, total: in.history.total})
	case in.dirty:
		e.markActions(f.Uptime, in.counted...)
		e.marks = append(e.marks, mark{uptime: f.Uptime, total: in.history.total})
	}
}

func (e *expiry) markActions(uptime time.Duration, actions ...*Action) {
	for _, a := range actions {
		e.marks = append(e.marks, mark{uptime: uptime, action: a, edges: a.total})
	}
}
