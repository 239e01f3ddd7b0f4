package input

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

type stepDoor = seam.Door[seam.Steps[*Action, *Layer, Key]]

// stepper is the hooks by which a game reads input a step at a time. While a step runs
// again, every method that reads input answers from it instead of from the devices.
type stepper struct {
	reader *Reader
	in     *Input

	logs   []*stepLog // of the live step
	opened []*Layer   // by the last live step
	bound  []*Action  // by the last live step
	past   pastStep

	fixed  []*Action // those of a match, by slot
	byName map[string]*Action
}

// pastStep is the input of a step that does not come from the devices: a logged step,
// or a step of a match.
type pastStep struct {
	devices *devices // nil in a match
	actions []loggedAction
	answers []any    // those not yet given again
	serial  uint64   // of the bindings, as the step ended
	layers  []*Layer // open at this point of the step
	found   loggedAction

	players [][]seam.ActionState // in a match
	byName  map[string]*Action
}

func (s *stepper) Begin(log seam.InputLog) {
	s.in.live, s.opened, s.bound = s, s.opened[:0], s.bound[:0]
	if log != nil {
		s.AlsoLog(log)
	}
}

func (s *stepper) AlsoLog(log seam.InputLog) {
	s.logs = append(s.logs, log.(*stepLog))
	log.(*stepLog).begin(s.reader)
}

func (s *stepper) BeginAgain(log seam.InputLog, step int) {
	log.(*stepLog).load(step, &s.past)
	s.in.past = &s.past
}

func (s *stepper) BeginShared(players [][]seam.ActionState) {
	s.past.devices, s.past.players, s.past.byName = nil, players, s.byName
	s.in.past = &s.past
}

func (s *stepper) End() {
	for _, log := range s.logs {
		log.end(s.in.bindings.serial)
	}
	s.logs, s.in.live, s.in.past = s.logs[:0], nil, nil
}

func (s *stepper) NewLog() seam.InputLog { return new(stepLog) }

func (s *stepper) Opened() []*Layer { return s.opened }

func (s *stepper) Describe(l *Layer) (name string, modal bool) { return l.name, l.modal }

func (s *stepper) Layers(into []*Layer) []*Layer { return s.own(into, s.in.bindings.layers) }

func (s *stepper) LayersAt(into []*Layer, log seam.InputLog, step int) []*Layer {
	return s.own(into, log.(*stepLog).devicesOf(step).layers)
}

func (s *stepper) own(into, layers []*Layer) []*Layer {
	for _, l := range layers {
		if l.game == s {
			into = append(into, l)
		}
	}
	return into
}

func (s *stepper) SetLayers(open []*Layer) {
	for _, l := range s.Layers(nil) {
		if !slices.Contains(open, l) {
			l.Close()
		}
	}
	for _, l := range open {
		if l.game == s && l.closed {
			l.reopen()
		}
	}
}

// noteLayer makes a new layer the game's, if one of its steps is running.
func (s *stepper) noteLayer(l *Layer) {
	if s == nil {
		return
	}
	if s.noteAnswer(l); !l.closed {
		l.game, s.opened = s, append(s.opened, l)
	}
}

func (s *stepper) noteBinding(a *Action) {
	if s != nil && !slices.Contains(s.bound, a) {
		s.bound = append(s.bound, a)
	}
}

func (s *stepper) isLogged() bool { return s != nil && len(s.logs) > 0 }

// noteAnswer logs the result of a call that is too rare to be worth logging in every step.
func (s *stepper) noteAnswer(answer any) {
	if s == nil {
		return
	}
	for _, log := range s.logs {
		log.answers = append(log.answers, answer)
	}
}

// answerAgain returns what noteAnswer logged, or the zero T if the step has taken
// another path this time.
func answerAgain[T any](p *pastStep) (answer T) {
	if len(p.answers) > 0 {
		answer, _ = p.answers[0].(T)
		p.answers = p.answers[1:]
	}
	return answer
}

func (s *stepper) FixActions() (infos []seam.ActionInfo) {
	s.byName = make(map[string]*Action)
	for _, a := range s.bound {
		if other := s.byName[a.name]; other == nil || other.layer.depth < a.layer.depth {
			s.byName[a.name] = a
		}
	}
	s.fixed, s.bound = slices.DeleteFunc(s.bound, func(a *Action) bool { return s.byName[a.name] != a }), nil
	slices.SortFunc(s.fixed, func(a, b *Action) int { return cmp.Compare(a.name, b.name) })
	for i, a := range s.fixed {
		a.slot = i + 1
		info := seam.ActionInfo{Name: a.name}
		if slices.Contains(s.in.players.pointing, a) {
			info.Kind = seam.ActionPosition
		} else if a.shape == stick {
			info.Kind = seam.ActionStick
		}
		infos = append(infos, info)
	}
	return infos
}

func (s *stepper) ReadActions(into []seam.ActionState) {
	for i, a := range s.fixed {
		e := s.reader.edgesOf(a)
		into[i] = seam.ActionState{Held: a.held, Presses: e.presses, Releases: e.releases, X: a.vector.X, Y: a.vector.Y}
	}
}

// local returns the state of the devices. what names the part that is wanted, for the
// panic in a match.
func (p *pastStep) local(what string) *devices {
	if p.devices == nil {
		panic("tactus: Update read " + what + " in a match, and only this machine knows that; " +
			"read the players' actions instead, and bind a position with Setup.BindPointer")
	}
	return p.devices
}

func (p *pastStep) mustNotBeShared(call string) {
	if p.devices == nil {
		panic("tactus: Update called " + call + " in a match, whose actions are fixed after Initialize; " +
			"bind them there, and change a player's keys from outside Update")
	}
}

func (p *pastStep) read(a *Action) *reading { return &p.find(a).reading }

// find returns an action as it was in the step. The result is valid until the next call.
func (p *pastStep) find(a *Action) *loggedAction {
	if p.devices == nil {
		p.found.reading = p.readShared(a)
		p.found.edges = p.found.inFrame
		return &p.found
	}
	for i := range p.actions {
		if p.actions[i].action == a {
			return &p.actions[i]
		}
	}
	p.found = loggedAction{}
	return &p.found
}

// readShared gives an action that is no single player's what all of them do, as their
// keys would on one machine.
func (p *pastStep) readShared(a *Action) (r reading) {
	players, whole := p.players, a
	if a.whole != nil {
		players, whole = players[a.player:a.player+1], a.whole
	}
	if whole.slot == 0 {
		p.local(fmt.Sprintf("the action %q, which Initialize did not bind,", a.name))
	}
	if slices.Contains(a.layer.in.players.pointing, whole) {
		state := &players[0][whole.slot-1]
		return reading{vector: Vector{state.X, state.Y}}
	}
	var most, least Vector
	for _, actions := range players {
		state := &actions[whole.slot-1]
		r.held, r.inFrame = r.held || state.Held, r.inFrame.plus(edges{state.Presses, state.Releases})
		most, least = Vector{max(most.X, state.X), max(most.Y, state.Y)}, Vector{min(least.X, state.X), min(least.Y, state.Y)}
	}
	if r.vector = most.plus(least); len(players) > 1 && r.vector.length() > 1 {
		length := r.vector.length()
		r.vector = Vector{r.vector.X / length, r.vector.Y / length}
	}
	return r
}

// action is [View.Action] as the layers were then. It returns nil for a name that
// only a closed layer can have had.
func (p *pastStep) action(name string) *Action {
	if p.devices == nil {
		if a := p.byName[name]; a != nil {
			return a
		}
		panic(fmt.Sprintf("tactus: the match has no action %q; its actions are those that Initialize binds", name))
	}
	for _, l := range slices.Backward(p.layers) {
		if a := l.byName[name]; a != nil && a.since < p.serial {
			return a
		}
	}
	for i := range slices.Backward(p.actions) {
		if a := p.actions[i].action; a.name == name && a.whole == nil {
			return a
		}
	}
	return nil
}

// newLayer returns the layer that the step opened when it was live.
func (p *pastStep) newLayer(in *Input, name string) *Layer {
	p.mustNotBeShared("NewLayer")
	l := answerAgain[*Layer](p)
	if l == nil {
		return &Layer{in: in, name: name, closed: true}
	}
	if l.game != nil {
		p.layers = append(p.layers, l)
	}
	return l
}

func (p *pastStep) closeLayer(l *Layer) {
	p.mustNotBeShared("Close")
	p.layers = without(p.layers, l)
}

func (p *pastStep) bind(l *Layer, name string) *Action {
	p.mustNotBeShared("Bind")
	if a := l.byName[name]; a != nil {
		return a
	}
	return &Action{layer: l, name: name}
}
