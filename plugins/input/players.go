package input

import "slices"

// players splits actions among the players of one machine. Gamepad n is player n's.
// Every other key is player 0's, unless it was given to another.
type players struct {
	count    int
	given    map[Key]int
	pointing []*Action // those that follow the pointer
	serial   uint64    // of the bindings, at the last split
}

func (s *stepper) SetPlayers(n int) { s.in.players.count = max(s.in.players.count, n) }

func (s *stepper) GiveKeys(player int, keys []Key) {
	if past := s.in.past; past != nil {
		past.mustNotBeShared("GiveKeys")
		return
	}
	ps := &s.in.players
	if ps.given == nil {
		ps.given = make(map[Key]int)
	}
	for _, key := range keys {
		_, key = splitChord(key)
		ps.given[key] = player
	}
	s.in.bindings.serial++
}

func (s *stepper) OfPlayer(a *Action, player int) *Action {
	s.in.players.addParts(a)
	return a.players[player]
}

func (s *stepper) BindPointer(name string) *Action {
	a := s.in.BindStick(name)
	if ps := &s.in.players; !slices.Contains(ps.pointing, a) {
		ps.pointing = append(ps.pointing, a)
	}
	return a
}

// addParts gives an action one of its own for each player.
func (ps *players) addParts(a *Action) {
	for player := len(a.players); player < ps.count; player++ {
		a.players = append(a.players, &Action{layer: a.layer, name: a.name, shape: a.shape, whole: a, player: player})
	}
}

func (ps *players) ownerOf(k *downKey) int {
	if player, ok := ps.given[k.key]; ok {
		return player
	}
	if _, pad := padOf(k.key); pad >= 0 {
		return pad
	}
	return ps.given[k.alias]
}

// splitAmongPlayers gives each player's actions the values of that player's keys. They
// are then updated like any other action.
func (in *Input) splitAmongPlayers() {
	ps, b := &in.players, &in.bindings
	for _, a := range ps.pointing {
		a.vector = Vector{in.pointers.primary.X, in.pointers.primary.Y}
		if ps.addParts(a); ps.count > 0 {
			a.players[0].vector = a.vector
		}
	}
	if ps.count == 0 || ps.serial == b.serial && len(b.stale) == 0 {
		return
	}
	ps.serial = b.serial
	for _, a := range b.actions {
		ps.addParts(a)
		for _, part := range a.players {
			if part.follow(in) {
				b.markStale(part)
			}
		}
	}
}

// follow brings a player's action up to date with the whole, and reports whether that
// changed it.
func (a *Action) follow(in *Input) (changed bool) {
	whole := a.whole
	a.shape, a.repeatDelay, a.repeatInterval = whole.shape, whole.repeatDelay, whole.repeatInterval
	if len(a.controls) != len(whole.controls) {
		a.controls, changed = make([]control, len(whole.controls)), true
	}
	for i := range whole.controls {
		from, c := &whole.controls[i], &a.controls[i]
		var values [partCount]float64
		for part, key := range from.keys {
			if from.values[part] != 0 {
				values[part] = in.valueForPlayer(a.player, key, &from.values[part])
			}
		}
		changed = changed || values != c.values
		c.keys, c.values = from.keys, values
	}
	return changed
}

// valueForPlayer is valueOf for the use that writes to value, if only this player's
// keys were down.
func (in *Input) valueForPlayer(player int, key Key, value *float64) float64 {
	b := &in.bindings
	_, key = splitChord(key)
	uses := b.uses[key]
	u := &uses[slices.IndexFunc(uses, func(u use) bool { return u.value == value })]
	return b.valueAmong(key, u, func(k *downKey) bool { return in.players.ownerOf(k) == player })
}
