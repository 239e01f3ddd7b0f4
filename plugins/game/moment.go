package game

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/snapshot"
)

// Difference is a place in which two states differ.
type Difference struct {
	// Path leads there from the state, such as "Ships[2].Fuel".
	Path string
	// A and B are the two values, as text.
	A, B string
}

func (d Difference) String() string {
	if d.Path == "" {
		return d.A + " != " + d.B
	}
	return d.Path + ": " + d.A + " != " + d.B
}

// Diff lists the places in which two states differ, in the order of their fields. It
// looks at all that a snapshot copies, unexported fields included. Safe from any
// goroutine, while nothing changes the states.
func Diff[S any](a, b S) []Difference {
	var found []Difference
	for _, d := range snapshot.For[S]().Diff(&a, &b, 0) {
		found = append(found, Difference{Path: d.Path, A: d.A, B: d.B})
	}
	return found
}

// moment is a game between two steps. The live game is one, and so is each snapshot.
type moment struct {
	state   state
	steps   uint64        // the Updates so far
	elapsed time.Duration // the sum of their Deltas
	loops   []loop        // the cues that those left looping
}

func (r *runner) newMoment() *moment { return &moment{state: r.now.state.blank()} }

// assign makes m the same as a moment that is not used again.
func (m *moment) assign(from *moment) {
	m.state.assign(from.state)
	m.steps, m.elapsed, m.loops = from.steps, from.elapsed, from.loops
}

func (m *moment) load(saved *Saved[state]) {
	m.state.assign(saved.State)
	m.steps, m.elapsed = saved.Steps, max(saved.Elapsed, 0)
}

func (m *moment) CopyFrom(other seam.Moment) {
	from := other.(*moment)
	m.state.copyFrom(from.state)
	m.steps, m.elapsed, m.loops = from.steps, from.elapsed, append(m.loops[:0], from.loops...)
}

func (m *moment) State() any             { return m.state.value() }
func (m *moment) Steps() uint64          { return m.steps }
func (m *moment) Elapsed() time.Duration { return m.elapsed }
func (m *moment) Size() int              { return m.state.size() }
func (m *moment) Check() error           { return m.state.check() }
func (m *moment) Hash() uint64           { return m.state.hash() }

func (m *moment) Changes(later seam.Moment, most int) (changes []seam.Change) {
	for _, d := range m.state.diff(later.(*moment).state, most) {
		changes = append(changes, seam.Change{Path: d.Path, Before: d.A, After: d.B})
	}
	return changes
}
