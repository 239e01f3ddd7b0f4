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
	mustBeAllowed(s.runner.mayRead("State"))
	return *s.stateOf(s.runner.at)
}

// SetState replaces the state and asks for a frame. The count of steps and the
// elapsed time go on; to load a saved game, use [Session.Restore]. It panics before
// Initialize, and inside one of the game's functions. Owner only.
func (s *Session[S, V]) SetState(state S) {
	mustBeAllowed(s.runner.mayChange("SetState"))
	s.record.setState.note(state)
	s.replace(state)
}

// Save returns a deep copy of the state, with its count of steps and its elapsed time.
// It panics where [Session.State] does. Owner only.
func (s *Session[S, V]) Save() Saved[S] {
	r := s.runner
	mustBeAllowed(r.mayRead("Save"))
	return Saved[S]{State: s.copyOf(s.stateOf(r.at)), Steps: r.at.steps, Elapsed: r.at.elapsed, Layers: r.layers.save()}
}

// Restore goes back to a deep copy of a saved game, so that the next Update is the one
// that followed Save, and asks for a frame. The layers that the game had open then are
// opened again if this run has had them, and the game's others are closed.
//
// Inside Update it takes effect when Update returns, in place of the state that Update
// returns. It panics before Initialize, and inside the game's other functions. Owner only.
func (s *Session[S, V]) Restore(saved Saved[S]) {
	r := s.runner
	if !r.updating || r.old.updateCannotRestore() {
		mustBeAllowed(r.mayChange("Restore"))
	}
	if r.stage.mode == live {
		s.record.restore.note(saved)
	}
	own := &Saved[state]{&typedState[S, V]{state: s.copyOf(&saved.State), session: s}, saved.Steps, saved.Elapsed, saved.Layers}
	if r.updating {
		r.restoring = own
	} else {
		r.restore(own)
	}
}

func (s *Session[S, V]) copyOf(state *S) S {
	if s.runner.old.savesAreShallow() {
		return *state
	}
	return s.copier.fresh(state)
}

func (s *Session[S, V]) replace(state S) {
	*s.stateOf(&s.runner.now) = state
	s.runner.replaced()
}

func (r *runner) restore(saved *Saved[state]) {
	r.now.load(saved)
	if !r.old.restoreLeavesLayers() {
		r.layers.restore(saved.Layers)
	}
	r.replaced()
}

// replaced follows a change of the live state that no step made.
func (r *runner) replaced() {
	if r.driver != nil {
		r.driver.Replaced()
	} else if r.watcher != nil {
		r.watcher.Replaced(false)
	}
	r.show()
}

func (r *runner) mayRead(call string) error {
	if !r.initialized {
		return fmt.Errorf("tactus: game %q: %s before Initialize; there is no state until Start has succeeded", r.rules.Name, call)
	}
	return nil
}

func (r *runner) mayChange(call string) error {
	if r.busy {
		return fmt.Errorf("tactus: game %q: %s inside one of the game's functions; return the new state from Update, or replace it between frames", r.rules.Name, call)
	}
	return r.mayRead(call)
}

func mustBeAllowed(refusal error) {
	if refusal != nil {
		panic(refusal.Error())
	}
}
