package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tactus/tactus/internal/seam"
)

type door = seam.Door[seam.Game]

// hooks is a session as the rewind and netplay plugins see it; see [seam.Game]. If it
// embedded the session instead, each game would compile a wrapper for each of its methods.
type hooks[S, V any] Session[S, V]

func (h *hooks[S, V]) session() *Session[S, V] { return (*Session[S, V])(h) }

func (h *hooks[S, V]) Rules() seam.Rules {
	return seam.Rules{Name: h.name, Hz: h.game.Hz, Players: h.game.Players}
}

func (h *hooks[S, V]) Tools() *seam.GameTools { return &h.tools }

func (h *hooks[S, V]) Now() seam.Moment { return &h.now }

func (h *hooks[S, V]) NewMoment() seam.Moment { return &moment[S]{copier: h.now.copier} }

func (h *hooks[S, V]) Watch(w seam.Watcher) { h.watcher = w }

func (h *hooks[S, V]) NewLog() seam.StepLog { return &stepLog{input: h.stage.input.NewLog()} }

func (h *hooks[S, V]) RunAgain(m seam.Moment, log seam.StepLog, step int) error {
	return h.session().stepLogged(m.(*moment[S]), log.(*stepLog), step)
}

func (h *hooks[S, V]) IsUpdating() bool { return h.updating }

func (h *hooks[S, V]) MayChange(call string) error {
	if h.driver != nil {
		return fmt.Errorf("tactus: game %q: %s during a match, whose steps the other players share; leave the match first", h.name, call)
	}
	return h.session().mayChange(call)
}

func (h *hooks[S, V]) Hold(m seam.Moment) {
	from := m.(*moment[S])
	h.now.state, h.now.steps, h.now.elapsed, h.now.loops, h.held = from.state, from.steps, from.elapsed, from.loops, true
	h.stage.sound.loopOnly(nil)
	h.session().show()
}

func (h *hooks[S, V]) Resume(log seam.StepLog, step int) {
	if in := h.stage.input; log != nil {
		in.SetLayers(in.LayersAt(nil, log.(*stepLog).input, step))
	}
	h.held = false
	h.stage.sound.loopOnly(h.now.loops)
	h.session().show()
}

func (h *hooks[S, V]) FixSeed(seed uint64) { h.seed = cmp.Or(seed, h.configSeed) }

func (h *hooks[S, V]) OnInitialized(started func([]seam.ActionInfo)) { h.started = started }

func (h *hooks[S, V]) Drive(d seam.Driver) {
	h.driver, h.held, h.stage.sound.heard = d, false, nil
	if d != nil {
		h.layers.restore(h.layers.first)
	}
	if h.watcher != nil {
		h.watcher.Replaced(true)
	}
	h.stage.sound.loopOnly(h.now.loops)
	h.session().show()
}

func (h *hooks[S, V]) NewMatch(first seam.Moment, seed uint64) (seam.Moment, error) {
	m := &moment[S]{copier: h.now.copier}
	return m, h.session().callGame(func() {
		if m.state = m.copier.fresh(&first.(*moment[S]).state); h.game.NewMatch != nil {
			m.state = h.game.NewMatch(m.state, seed)
		}
	})
}

func (h *hooks[S, V]) ReadActions(into []seam.ActionState) {
	h.stage.reader.Advance()
	h.stage.input.ReadActions(into)
}

func (h *hooks[S, V]) RollBack(m seam.Moment, step uint64) {
	h.now.CopyFrom(m)
	h.stage.sound.rollBack(step)
}

func (h *hooks[S, V]) RunShared(step *seam.SharedStep) (bool, error) {
	return h.session().stepShared(step)
}

func (h *hooks[S, V]) Quit() { h.session().quit() }

// openDoors gives the built-in plugins and tools their hooks.
func (s *Session[S, V]) openDoors() {
	*seam.Of(s) = (*hooks[S, V])(s)
	s.tools = seam.GameTools{
		Name:     s.name,
		Bookmark: s.bookmark, NewReel: s.newReel,
		Step:  func() uint64 { return s.now.steps },
		State: func() any { return s.now.state },
		Diagnostics: func() string {
			var lines strings.Builder
			for _, d := range s.game.Diagnostics {
				fmt.Fprintf(&lines, "%s: %s\n", d.Name, s.read(d).Value)
			}
			return lines.String()
		},
		Fields:     s.now.copier.plan.Fields,
		HashFields: func(into []uint64) []uint64 { return s.now.copier.plan.HashFields(s.recorded(), into) },
	}
	if s.game.Checksum == nil {
		s.tools.Hash = func() uint64 { return s.now.copier.plan.Hash(s.recorded()) }
	}
	games := seam.Of(s.ctx).Games
	games.List = append(games.List, &s.tools)
}
