package game

import (
	"context"

	"github.com/tactus/tactus/internal/snapshot"
)

// state is a game's state, with all that the [runner] cannot do without its type. Each state
// that a method takes is of the same game.
type state interface {
	value() any
	blank() state
	// assign makes a shallow copy, and copyFrom a deep one in the memory of its last.
	assign(from state)
	copyFrom(from state)
	// fresh returns a deep copy that the game may keep.
	fresh() state

	size() int
	check() error
	hash() uint64
	diff(later state, most int) []snapshot.Difference

	// These call the game's functions, where it has them.
	initialize(ctx context.Context, setup Setup) error
	beginMatch(seed uint64)
	update(f *Frame)
	isAtRest() bool
	render(view View)
}

type typedState[S, V any] struct {
	state   S
	session *Session[S, V]
	memory  snapshot.Memory
	copied  int // the size of the last copy in memory
}

func (t *typedState[S, V]) value() any { return t.state }

func (t *typedState[S, V]) blank() state { return &typedState[S, V]{session: t.session} }

func (t *typedState[S, V]) assign(from state) { t.state = from.(*typedState[S, V]).state }

func (t *typedState[S, V]) copyFrom(from state) {
	if c, src := &t.session.copier, &from.(*typedState[S, V]).state; c.clone != nil {
		t.state = c.clone(*src)
	} else {
		t.copied = c.plan.CopyInto(&t.state, src, &t.memory)
	}
}

func (t *typedState[S, V]) fresh() state {
	return &typedState[S, V]{state: t.session.copier.fresh(&t.state), session: t.session}
}

func (t *typedState[S, V]) size() int {
	if c := &t.session.copier; c.clone != nil {
		return c.sizeOfClone(&t.state)
	}
	return t.copied
}

func (t *typedState[S, V]) check() error {
	if c := &t.session.copier; c.clone == nil {
		return c.plan.Check(&t.state)
	}
	return nil
}

func (t *typedState[S, V]) hash() uint64 {
	if sum := t.session.game.Checksum; sum != nil {
		return sum(t.state)
	}
	return t.session.copier.plan.Hash(&t.state)
}

func (t *typedState[S, V]) diff(later state, most int) []snapshot.Difference {
	plan, after := t.session.copier.plan, &later.(*typedState[S, V]).state
	if plan.Hash(&t.state) == plan.Hash(after) {
		return nil // which spares Diff's allocations
	}
	return plan.Diff(&t.state, after, most)
}

func (t *typedState[S, V]) initialize(ctx context.Context, setup Setup) (err error) {
	if initialize := t.session.game.Initialize; initialize != nil {
		t.state, err = initialize(ctx, setup)
	}
	return err
}

func (t *typedState[S, V]) beginMatch(seed uint64) {
	if newMatch := t.session.game.NewMatch; newMatch != nil {
		t.state = newMatch(t.state, seed)
	}
}

func (t *typedState[S, V]) update(f *Frame) { t.state = t.session.game.Update(t.state, *f) }

func (t *typedState[S, V]) isAtRest() bool {
	return t.session.game.AtRest != nil && t.session.game.AtRest(t.state)
}

func (t *typedState[S, V]) render(view View) { t.session.game.Render(t.state, view, t.session.surface) }

// copier copies one game's states.
type copier[S any] struct {
	plan  *snapshot.Type[S]
	clone func(S) S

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
