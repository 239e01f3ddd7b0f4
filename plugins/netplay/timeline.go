package netplay

import (
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

// stepInput is the input of all players in one step.
type stepInput struct {
	players [][]control
	absent  playerSet
}

func newStepInput(players int, l layout) stepInput {
	return stepInput{players: grid[control](players, len(l))}
}

func grid[T any](rows, width int) [][]T {
	cells := make([][]T, rows)
	for i := range cells {
		cells[i] = make([]T, width)
	}
	return cells
}

func (in *stepInput) equal(other *stepInput) bool {
	return in.absent == other.absent && slices.EqualFunc(in.players, other.players, slices.Equal)
}

// outcome is the last run of a step.
type outcome struct {
	before seam.Moment // kept only for a step that rests on a prediction
	input  stepInput
	quit   bool
	err    error
}

// timeline runs the steps of one match, and runs them again when a prediction was wrong.
type timeline struct {
	game      seam.Game
	layout    layout
	onConfirm func(*outcome)

	step, confirmed uint64
	furthest        uint64    // the newest step that has ever run
	outcomes        []outcome // of the last steps, one more than may be unconfirmed
	halted          bool      // the match was left
	best            stepInput
	shared          seam.SharedStep
}

func newTimeline(g seam.Game, l layout, maxRollback int, onConfirm func(*outcome)) *timeline {
	players := g.Rules().Players
	t := &timeline{game: g, layout: l, onConfirm: onConfirm, best: newStepInput(players, l), outcomes: make([]outcome, maxRollback+1)}
	t.shared.Players = grid[seam.ActionState](players, len(l))
	for i := range t.outcomes {
		t.outcomes[i] = outcome{before: copyOfNow(g), input: newStepInput(players, l)}
	}
	return t
}

// copyOfNow returns a snapshot, whose memory later copies can reuse.
func copyOfNow(g seam.Game) seam.Moment {
	m := g.NewMoment()
	m.CopyFrom(g.Now())
	return m
}

func (t *timeline) outcomeOf(step uint64) *outcome {
	return &t.outcomes[step%uint64(len(t.outcomes))]
}

// atConfirmed returns the game as it was after the last confirmed step.
func (t *timeline) atConfirmed() seam.Moment {
	if t.confirmed == t.step {
		return t.game.Now()
	}
	return t.outcomeOf(t.confirmed + 1).before
}

// hasEnded reports whether no step may follow the last, unless a rollback undoes its Quit.
func (t *timeline) hasEnded() bool { return t.halted || t.outcomeOf(t.step).quit }

// correct confirms the steps that were predicted rightly, and runs all again from the
// first that was not. It returns how many those are.
func (t *timeline) correct(k *knowledge) (repeated int) {
	last, confirmable := t.step, k.confirmable(len(t.best.players))
	for step := t.confirmed + 1; step <= last && !t.halted; step++ {
		o := t.outcomeOf(step)
		if k.fill(&t.best, step); t.best.equal(&o.input) {
			if step <= confirmable {
				t.confirm(o)
			}
			continue
		}
		t.rollBack(step - 1)
		k.fill(&o.input, step)
		t.run(step <= confirmable) // o.before still holds
		for ran := true; ran && t.step < last; {
			ran = t.advance(k)
		}
		return int(t.step-step) + 1
	}
	return 0
}

// advance runs the next step, unless that would predict too much or the game has ended.
func (t *timeline) advance(k *knowledge) (ran bool) {
	step, o := t.step+1, t.outcomeOf(t.step+1)
	isKnown := step <= k.confirmable(len(o.input.players))
	if t.hasEnded() || !isKnown && step-t.confirmed >= uint64(len(t.outcomes)) {
		return false
	}
	if !isKnown {
		o.before.CopyFrom(t.game.Now())
	}
	k.fill(&o.input, step)
	t.run(isKnown)
	return true
}

// runConfirmed runs the next step on input that is final.
func (t *timeline) runConfirmed(in *stepInput) {
	own := &t.outcomeOf(t.step + 1).input
	own.absent = in.absent
	for player, controls := range in.players {
		copy(own.players[player], controls)
	}
	t.run(true)
}

// run runs the next step on the input that its outcome has been given.
func (t *timeline) run(isKnown bool) {
	step, o, s := t.step+1, t.outcomeOf(t.step+1), &t.shared
	for player, controls := range o.input.players {
		t.layout.expand(s.Players[player], controls)
	}
	s.Number, s.Confirmed, s.Again, s.Absent = step, t.confirmed, step <= t.furthest, uint8(o.input.absent)
	o.quit, o.err = t.game.RunShared(s)
	if t.step, t.furthest = step, max(t.furthest, step); isKnown {
		t.confirm(o)
	}
}

func (t *timeline) confirm(o *outcome) {
	t.confirmed++
	t.onConfirm(o)
}

func (t *timeline) rollBack(to uint64) {
	if to < t.step {
		t.game.RollBack(t.outcomeOf(to+1).before, to)
		t.step = to
	}
}

// adoptNow keeps a rollback from undoing a change that was made from outside the steps.
func (t *timeline) adoptNow() {
	for step := t.confirmed + 1; step <= t.step; step++ {
		t.outcomeOf(step).before.CopyFrom(t.game.Now())
	}
}
