package rewind

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// History is a game's recent past. A step is known by the Number of its Frame, and step
// 0 is the state that Initialize returned.
//
// SetState and commands become part of the step that they follow. Restore forgets the
// steps after the saved one, and all the others too if that one is not among them.
type History[S any] struct {
	ctx  *app.Context
	game seam.Game
	past past
	held bool

	noteSeek   func(uint64)
	noteResume func(struct{})
}

// Range returns the oldest and the newest step that the history holds. Owner only.
func (h *History[S]) Range() (first, last uint64) { return h.past.span() }

// Step returns the step that the game is at: the newest, unless it is held. Owner only.
func (h *History[S]) Step() uint64 { return h.game.Now().Steps() }

// Held reports whether Seek holds the game. Owner only.
func (h *History[S]) Held() bool { return h.held }

// At returns the state after that step, as a copy for the caller to keep. It disturbs
// nothing, and costs a snapshot and at most 32 Updates. It fails on a step that is out of
// Range, and inside Update. Owner only.
func (h *History[S]) At(step uint64) (state S, err error) {
	m, err := h.momentAt(step)
	if err != nil {
		return state, err
	}
	state, _ = m.State().(S) // a nil interface value is a valid state
	return state, nil
}

// Seek puts the game at that step and holds it there: the state is drawn, Update does not
// run, and its looping cues stop. Until Resume, Seek can go forwards again too. It fails
// where At does, inside the game's other functions, and during a match. Owner only.
func (h *History[S]) Seek(step uint64) error {
	if err := h.game.MayChange("Seek"); err != nil {
		return err
	}
	m, err := h.momentAt(step)
	if err != nil {
		return err
	}
	h.noteSeek(step)
	h.held = true
	h.game.Hold(m)
	return nil
}

// Resume plays on from the step that the game is held at, and forgets the later ones. The
// game's layers and looping cues become those of that step. If the game is not held it
// does nothing. Inside one of the game's functions it panics. Owner only.
func (h *History[S]) Resume() {
	if !h.held {
		return
	}
	if err := h.game.MayChange("Resume"); err != nil {
		panic(err.Error())
	}
	h.noteResume(struct{}{})
	h.held = false
	h.game.Resume(h.past.logAfter(h.Step()))
	h.past.forgetAfter(h.Step())
}

func (h *History[S]) momentAt(step uint64) (seam.Moment, error) {
	if len(h.past.segments) == 0 {
		return nil, errors.New("tactus: there is no history until Start has succeeded")
	}
	if h.game.IsUpdating() {
		return nil, errors.New("tactus: the history was read inside Update, which it would have to run; read it from Render or a frame callback")
	}
	if first, last := h.Range(); step < first || step > last {
		return nil, fmt.Errorf("tactus: step %d is not in the history, which holds steps %d to %d; Keep and MaxBytes bound it", step, first, last)
	}
	s, m := h.past.segmentOf(step), h.game.NewMoment()
	if err := errors.Join(s.keyframe.Check(), guard.Run(func() { m.CopyFrom(s.keyframe) })); err != nil {
		return nil, fmt.Errorf("tactus: cannot go back to step %d: %w", step, err)
	}
	for i := range int(step - s.first()) {
		_ = h.game.RunAgain(m, s.log, i) // a panic was reported when the step first ran
	}
	return m, nil
}

func (h *History[S]) changes(step uint64) ([]seam.Change, error) {
	const most = 1000
	after, err := h.momentAt(step)
	if first, _ := h.Range(); err != nil || step == first {
		return nil, err
	}
	before, err := h.momentAt(step - 1)
	if err != nil {
		return nil, err
	}
	return before.Changes(after, most), nil
}
