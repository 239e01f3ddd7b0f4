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
	// Layers stands for the input layers that the game had open. Leave it as it is.
	Layers string `json:",omitempty"`
}

// State returns the current state, which stays readable after Stop. It is not a deep
// copy; for one, use [Session.Save]. It panics before Initialize has returned a state.
// Owner only.
func (s *Session[S, V]) State() S {
	mustBeAllowed(s.mayRead("State"))
	return s.at.state
}

// SetState replaces the state and asks for a frame. The count of steps and the
// elapsed time go on; to load a saved game, use [Session.Restore]. It panics before
// Initialize, and inside one of the game's functions. Owner only.
func (s *Session[S, V]) SetState(state S) {
	mustBeAllowed(s.mayChange("SetState"))
	s.record.setState.note(state)
	s.replace(state)
}

// Save returns a deep copy of the state, with its count of steps and its elapsed time.
// It panics where [Session.State] does. Owner only.
func (s *Session[S, V]) Save() Saved[S] {
	mustBeAllowed(s.mayRead("Save"))
	return Saved[S]{State: s.copyOf(&s.at.state), Steps: s.at.steps, Elapsed: s.at.elapsed, Layers: s.layers.save()}
}

// Restore goes back to a deep copy of a saved game, so that the next Update is the one
// that followed Save, and asks for a frame. The layers that the game had open then are
// opened again if this run has had them, and the game's others are closed.
//
// Inside Update it takes effect when Update returns, in place of the state that Update
// returns. It panics before Initialize, and inside the game's other functions. Owner only.
func (s *Session[S, V]) Restore(saved Saved[S]) {
	if !s.updating || s.old.updateCannotRestore() {
		mustBeAllowed(s.mayChange("Restore"))
	}
	if s.stage.mode == live {
		s.record.restore.note(saved)
	}
	own := saved
	if own.State = s.copyOf(&saved.State); s.updating {
		s.restoring = &own
	} else {
		s.restore(&own)
	}
}

func (s *Session[S, V]) copyOf(state *S) S {
	if s.old.savesAreShallow() {
		return *state
	}
	return s.now.copier.fresh(state)
}

func (s *Session[S, V]) restore(saved *Saved[S]) {
	s.now.load(saved)
	if !s.old.restoreLeavesLayers() {
		s.layers.restore(saved.Layers)
	}
	s.replace(saved.State)
}

func (m *moment[S]) load(saved *Saved[S]) {
	m.state, m.steps, m.elapsed = saved.State, saved.Steps, max(saved.Elapsed, 0)
}

func (s *Session[S, V]) replace(state S) {
	s.now.state = state
	if s.driver != nil {
		s.driver.Replaced()
	} else if s.watcher != nil {
		s.watcher.Replaced(false)
	}
	s.show()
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
