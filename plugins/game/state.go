package game

import (
	"fmt"
	"time"
)

// Saved is a game at one moment. It survives JSON if the state does.
type Saved[S any] struct {
	State S
	// Steps and Elapsed are the Number and Elapsed of the last Update's [Frame].
	Steps   uint64
	Elapsed time.Duration
}

// State returns the current state, which stays readable after Stop. It panics
// before Initialize has returned one. Owner only.
func (s *Session[S, V]) State() S {
	mustBeAllowed(s.mayRead("State"))
	return s.state
}

// SetState replaces the state and asks for a frame. The count of steps and the
// elapsed time go on; to load a saved game, use [Session.Restore]. It panics before
// Initialize, and inside one of the game's functions. Owner only.
func (s *Session[S, V]) SetState(state S) {
	mustBeAllowed(s.mayChange("SetState"))
	s.record.setState.note(state)
	s.replace(state)
}

// Save returns the state with its count of steps and its elapsed time. The copy
// is shallow, so encode it at once if Update writes into maps, slices or pointers.
// It panics where [Session.State] does. Owner only.
func (s *Session[S, V]) Save() Saved[S] {
	mustBeAllowed(s.mayRead("Save"))
	return Saved[S]{State: s.state, Steps: s.steps, Elapsed: s.elapsed}
}

// Restore goes back to a saved game, so that the next Update is the one that
// followed Save, and asks for a frame. It panics where [Session.SetState] does.
// Owner only.
func (s *Session[S, V]) Restore(saved Saved[S]) {
	mustBeAllowed(s.mayChange("Restore"))
	s.record.restore.note(saved)
	s.steps, s.elapsed = saved.Steps, max(saved.Elapsed, 0)
	s.replace(saved.State)
}

func (s *Session[S, V]) replace(state S) {
	s.state = state
	s.applyRest()
	s.loop.RequestFrame()
}

func (s *Session[S, V]) mayRead(call string) error {
	if !s.initialized {
		return fmt.Errorf("tactus: game %q: %s before Initialize; there is no state until Start has succeeded", s.name, call)
	}
	return nil
}

func (s *Session[S, V]) mayChange(call string) error {
	if s.busy {
		return fmt.Errorf("tactus: game %q: %s inside one of the game's functions; return the new state from Update, or replace it between frames", s.name, call)
	}
	return s.mayRead(call)
}

func mustBeAllowed(refusal error) {
	if refusal != nil {
		panic(refusal.Error())
	}
}
