package scope

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

// maxStates is how many states can be open in one stack.
const maxStates = 256

// States is a set of screens or game modes, of which one is current. Each entry into a
// state gets a new scope, and leaving closes it.
//
// Set, Push and Pop take effect together, after the running frame and before the next,
// which they ask for. So each frame is drawn wholly by the old states or by the new.
type States[T comparable] struct {
	scope   *Scope // the parent of the states' scopes
	known   []T    // in the order of On
	enters  map[T][]func(*Scope)
	open    []openState[T] // the current state is last
	hasBase bool           // the first of open came from Set, so Pop leaves it alone

	next *change[T] // nil unless one waits
}

type openState[T any] struct {
	state T
	scope *Scope
}

// change is what the calls since the last switch come to.
type change[T any] struct {
	keep    int // how many of the open states stay
	enter   []T // these go on top of them
	hasBase bool
}

// NewStates returns a set with no current state, which ends when parent closes. The
// name appears in errors and profiles, and the options choose the states' clock, as
// in [Scope.New]. Owner only.
func NewStates[T comparable](parent *Scope, name string, options ...Option) *States[T] {
	if parent == nil {
		panic("tactus: NewStates with a nil scope; pass the root from app.Require, or one that New made")
	}
	return &States[T]{scope: parent.New(name, options...), enters: make(map[T][]func(*Scope))}
}

// On has enter called at each entry into state, with the scope of that entry. A state
// can have several, as from different plugins, and they run in the order added. A
// panic goes to OnError. Owner only.
func (s *States[T]) On(state T, enter func(*Scope)) {
	s.scope.takes("On", enter == nil)
	if s.enters[state] == nil {
		s.known = append(s.known, state)
	}
	s.enters[state] = append(s.enters[state], enter)
}

// Set leaves every open state, newest first, and enters this one, even if it is
// current already. It overrides the calls that are still waiting. A state that has no On
// by then goes to OnError, and nothing changes. Owner only.
func (s *States[T]) Set(state T) { *s.change() = change[T]{enter: []T{state}, hasBase: true} }

// Push enters a state on top of the current one, as a menu opens over a game. The state
// below is paused: its clock stands, and its frame callbacks still run, so that it is
// drawn. To keep the keys from it, open a modal layer. At most 256 states are open, and
// a further Push goes to OnError. Owner only.
func (s *States[T]) Push(state T) {
	if c := s.change(); c.depth() < maxStates {
		c.enter = append(c.enter, state)
	} else {
		s.report(fmt.Errorf("Push(%v) was dropped, as %d states are open; Pop those that are done", state, maxStates))
	}
}

// Pop undoes the last Push: it leaves that state, and resumes the one below. With no
// Push to undo, it goes to OnError. Owner only.
func (s *States[T]) Pop() {
	switch c := s.change(); {
	case c.depth() == 0, c.depth() == 1 && c.hasBase:
		s.report(errors.New("there is no Push for Pop to undo; use Set to leave the last state"))
	case len(c.enter) > 0:
		c.enter = c.enter[:len(c.enter)-1]
	default:
		c.keep--
	}
}

// Current returns the state on top, or the zero T if none is open. It does not change
// during a frame. Owner only.
func (s *States[T]) Current() (state T) {
	if len(s.open) > 0 && !s.scope.closed {
		state = s.open[len(s.open)-1].state
	}
	return state
}

func (c *change[T]) depth() int { return c.keep + len(c.enter) }

func (s *States[T]) report(err error) {
	if !s.scope.closed {
		s.scope.plugin.Report(s.scope.name, err)
	}
}

// change returns the change that waits, and begins one if none does.
func (s *States[T]) change() *change[T] {
	if s.next == nil {
		s.next = &change[T]{keep: len(s.open), hasBase: s.hasBase}
		if !s.scope.closed {
			seam.Of(s.scope.loop).BetweenFrames(s.scope.name, s.apply)
			s.scope.loop.RequestFrame() // so that Why knows of that frame
		}
	}
	return s.next
}

// apply makes the switch. The stack has its new shape before any user code runs, so a
// call from there is a change to the new stack.
func (s *States[T]) apply() {
	c := s.next
	if s.next = nil; s.scope.context.Err() != nil {
		return
	}
	for _, state := range c.enter {
		if s.enters[state] == nil {
			s.report(fmt.Errorf("the state %v is unknown; add it with On, or use one of %v", state, s.known))
			return
		}
	}
	leaving := slices.Clone(s.open[c.keep:])
	s.open, s.hasBase = slices.Delete(s.open, c.keep, len(s.open)), c.hasBase
	for _, state := range c.enter {
		s.open = append(s.open, openState[T]{state, s.scope.New(fmt.Sprint(s.scope.name, "/", state))})
	}
	for _, left := range slices.Backward(leaving) {
		left.scope.Close()
	}
	for i := max(0, c.keep-1); i < len(s.open); i++ {
		s.open[i].scope.cover(i < len(s.open)-1)
	}
	for _, entered := range s.open[c.keep:] {
		for _, enter := range s.enters[entered.state] {
			if !entered.scope.closed {
				entered.scope.guard(func() { enter(entered.scope) })
			}
		}
	}
}

func (s *Scope) cover(covered bool) {
	s.covered = covered
	s.updateRates()
}
