package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tactus/tactus/internal/seam"
)

type door = seam.Door[seam.Game]

// hooks is a game as the rewind and netplay plugins see it; see [seam.Game].
type hooks struct{ *runner }

func (h hooks) Rules() seam.Rules { return h.rules }

func (h hooks) Tools() *seam.GameTools { return &h.tools }

func (h hooks) Now() seam.Moment { return &h.now }

func (h hooks) NewMoment() seam.Moment { return h.newMoment() }

func (h hooks) Watch(w seam.Watcher) { h.watcher = w }

func (h hooks) NewLog() seam.StepLog { return &stepLog{input: h.stage.input.NewLog()} }

func (h hooks) RunAgain(m seam.Moment, log seam.StepLog, step int) error {
	return h.stepLogged(m.(*moment), log.(*stepLog), step)
}

func (h hooks) IsUpdating() bool { return h.updating }

func (h hooks) MayChange(call string) error {
	if h.driver != nil {
		return fmt.Errorf("tactus: game %q: %s during a match, whose steps the other players share; leave the match first", h.rules.Name, call)
	}
	return h.mayChange(call)
}

func (h hooks) Hold(m seam.Moment) {
	h.now.assign(m.(*moment))
	h.held = true
	h.stage.sound.loopOnly(nil)
	h.show()
}

func (h hooks) Resume(log seam.StepLog, step int) {
	if in := h.stage.input; log != nil {
		in.SetLayers(in.LayersAt(nil, log.(*stepLog).input, step))
	}
	h.held = false
	h.stage.sound.loopOnly(h.now.loops)
	h.show()
}

func (h hooks) FixSeed(seed uint64) { h.seed = cmp.Or(seed, h.configSeed) }

func (h hooks) OnInitialized(started func([]seam.ActionInfo)) { h.started = started }

func (h hooks) Drive(d seam.Driver) {
	h.driver, h.held, h.stage.sound.heard = d, false, nil
	if d != nil {
		h.layers.restore(h.layers.first)
	}
	if h.watcher != nil {
		h.watcher.Replaced(true)
	}
	h.stage.sound.loopOnly(h.now.loops)
	h.show()
}

func (h hooks) NewMatch(first seam.Moment, seed uint64) (seam.Moment, error) {
	m := h.newMoment()
	return m, h.callGame(func() {
		m.state = first.(*moment).state.fresh()
		m.state.beginMatch(seed)
	})
}

func (h hooks) ReadActions(into []seam.ActionState) {
	h.stage.reader.Advance()
	h.stage.input.ReadActions(into)
}

func (h hooks) RollBack(m seam.Moment, step uint64) {
	h.now.CopyFrom(m)
	h.stage.sound.rollBack(step)
}

func (h hooks) RunShared(step *seam.SharedStep) (bool, error) {
	return h.stepShared(step)
}

func (h hooks) Quit() { h.quit() }

// openDoors gives the built-in plugins and tools their hooks.
func (s *Session[S, V]) openDoors() {
	r, plan := s.runner, s.copier.plan
	*seam.Of(s) = hooks{r}
	r.tools = seam.GameTools{
		Name:     r.rules.Name,
		Bookmark: r.bookmark, NewReel: r.newReel, Step: r.now.Steps, State: r.now.State,
		Diagnostics: func() string {
			var lines strings.Builder
			for _, d := range s.game.Diagnostics {
				fmt.Fprintf(&lines, "%s: %s\n", d.Name, s.read(d).Value)
			}
			return lines.String()
		},
		Fields:     plan.Fields,
		HashFields: func(into []uint64) []uint64 { return plan.HashFields(s.stateOf(r.recorded()), into) },
	}
	if s.game.Checksum == nil {
		r.tools.Hash = r.recordedHash
	}
	games := seam.Of(r.ctx).Games
	games.List = append(games.List, &r.tools)
}
