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

// copier copies and hashes one game's states.
type copier[S any] struct {
	plan     *snapshot.Type[S]
	clone    func(S) S
	checksum func(S) uint64

	clones    int
	cloneSize int
}

// fresh returns a deep copy that the game may keep.
func (c *copier[S]) fresh(state *S) (copied S) {
	if c.clone != nil {
		return c.clone(*state)
	}
	c.plan.Copy(&copied, state)
	return copied
}

// sizeOfClone measures now and then, since that costs as much as a copy.
func (c *copier[S]) sizeOfClone(state *S) int {
	const every = 16
	if c.clones++; c.clones%every == 1 {
		var shot snapshot.Shot[S]
		c.plan.Take(&shot, state)
		c.cloneSize = shot.Size()
	}
	return c.cloneSize
}

// moment is a game between two steps. The live game is one, and so is each snapshot.
type moment[S any] struct {
	state   S
	steps   uint64        // the Updates so far
	elapsed time.Duration // the sum of their Deltas
	loops   []loop        // the cues that those left looping

	copier *copier[S]
	memory snapshot.Memory
	size   int
}

func (m *moment[S]) State() any { return m.state }

func (m *moment[S]) Steps() uint64 { return m.steps }

func (m *moment[S]) Elapsed() time.Duration { return m.elapsed }

func (m *moment[S]) CopyFrom(other seam.Moment) {
	from := other.(*moment[S])
	if c := m.copier; c.clone != nil {
		m.state = c.clone(from.state)
	} else {
		m.size = c.plan.CopyInto(&m.state, &from.state, &m.memory)
	}
	m.steps, m.elapsed, m.loops = from.steps, from.elapsed, append(m.loops[:0], from.loops...)
}

func (m *moment[S]) Size() int {
	if m.copier.clone != nil {
		return m.copier.sizeOfClone(&m.state)
	}
	return m.size
}

func (m *moment[S]) Check() error {
	if m.copier.clone != nil {
		return nil
	}
	return m.copier.plan.Check(&m.state)
}

func (m *moment[S]) Hash() uint64 {
	if sum := m.copier.checksum; sum != nil {
		return sum(m.state)
	}
	return m.copier.plan.Hash(&m.state)
}

func (m *moment[S]) Changes(later seam.Moment, most int) (changes []seam.Change) {
	before, after := &m.state, &later.(*moment[S]).state
	if m.copier.plan.Hash(before) == m.copier.plan.Hash(after) {
		return nil // which spares Diff's allocations
	}
	for _, d := range m.copier.plan.Diff(before, after, most) {
		changes = append(changes, seam.Change{Path: d.Path, Before: d.A, After: d.B})
	}
	return changes
}
