package input

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// maxUnbound bounds the unbound keys that are remembered as down. If one is bound
// while it is held, its auto-repeat must not count as a press.
const maxUnbound = 64

// Keystroke is one press of a key or button.
type Keystroke struct {
	// Key is the key as Bind takes it. It has a pad's index only in an app that
	// tells gamepads apart; see [Key.OnPad].
	Key  Key
	mods modifiers
}

// Chord returns Key with the modifiers that were down at the press, for a screen
// that rebinds shortcuts. Safe from any goroutine.
func (k Keystroke) Chord() Key { return (k.mods & eitherSide).chord(k.Key) }

// stroke is a pressed key and its modifiers, before it is matched to bindings.
type stroke struct {
	key   Key
	alias Key // another name that it answers to: Shift for ShiftLeft, or pad 0's for any pad's
	mods  modifiers
}

// strokeOf is for the owner, or for a goroutine that holds bindings.mu.
func (in *Input) strokeOf(key Key) (s stroke) {
	s.mods, s.key = splitChord(key)
	if m := modifierOf(s.key); m > eitherSide {
		s.alias = m.either()
	} else if first, index := padOf(s.key); index > 0 && index < maxPads && in.bindings.padBound == 0 && !in.old.padsAreNeverMerged() {
		s.alias = first
	}
	return s
}

func (b *bindings) usesOf(s stroke) iter.Seq[*use] {
	return func(yield func(*use) bool) {
		for _, uses := range [...][]use{b.uses[s.key], b.uses[s.alias]} {
			for i := range uses {
				if !yield(&uses[i]) {
					return
				}
			}
		}
	}
}

// route is where a press goes: to the bindings of one layer that have this many
// modifiers. The zero route leads nowhere.
type route struct {
	layer    *Layer
	modCount int
}

// route picks the largest chord that matches, and then the newest layer. So a
// layer that binds S leaves Control+S to the app below, unless it is modal.
func (b *bindings) route(s stroke) (best route) {
	var floor uint64
	for _, l := range b.layers {
		if l.modal {
			floor = l.depth
		}
	}
	for u := range b.usesOf(s) {
		r := route{u.action.layer, u.mods.count()}
		if r.layer.depth < floor || !u.mods.within(s.mods) {
			continue
		}
		if best.layer == nil || cmp.Or(cmp.Compare(r.modCount, best.modCount), cmp.Compare(r.layer.depth, best.layer.depth)) > 0 {
			best = r
		}
	}
	return best
}

func (r route) leadsTo(u *use, held modifiers) bool {
	return u.action.layer == r.layer && u.mods.count() == r.modCount && u.mods.within(held)
}

// downKey is a key that is down, or an axis that is off its centre.
type downKey struct {
	stroke
	value    float64
	modifier modifiers // its own bits, if it is a modifier key
	route    route
	serial   uint64 // of the press
	withheld bool   // the layers changed while it was down, so it counts from its next press
}

func (in *Input) setButton(key Key, down bool) {
	s, value := in.strokeOf(key), 0.0
	if down {
		value = 1
	}
	if !in.bindings.knows(s) {
		in.setKey(s, value)
		return
	}
	in.updateActions()
	in.setKey(s, value)
	in.updateActions()
}

// setAnalog applies moves of different axes together. Otherwise a stick that turns
// from right to down would pass through its centre and be released on the way.
func (in *Input) setAnalog(key Key, value float64) {
	b, s := &in.bindings, in.strokeOf(key)
	if b.knows(s) {
		if slices.Contains(b.moved, s.key) {
			in.updateActions()
		}
		b.moved = append(b.moved, s.key)
	}
	in.setKey(s, value)
}

func (b *bindings) knows(s stroke) bool { return b.uses[s.key] != nil || b.uses[s.alias] != nil }

func (in *Input) setKey(s stroke, value float64) {
	b := &in.bindings
	at, was := -1, downKey{}
	for i := range b.down {
		if k := &b.down[i]; k.key == s.key {
			at, was = i, *k
		} else {
			s.mods |= k.modifier
		}
	}
	if value == was.value {
		return
	}
	if math.Abs(value) >= 0.5 && math.Abs(was.value) < 0.5 {
		in.noteKeystroke(s)
	}

	b.serial++
	switch now := (downKey{stroke: s, value: value, modifier: modifierOf(s.key), serial: b.serial}); {
	case value == 0:
		b.down = slices.Delete(b.down, at, at+1)
	case at < 0:
		now.route = b.route(s)
		b.forgetOldestUnbound()
		b.down = append(b.down, now)
	case was.withheld && math.Abs(was.value) > in.cfg.DeadZone:
		b.down[at].value = value // an axis is pressed again by coming back to rest
	default:
		now.route = b.route(s)
		b.down[at] = now
	}
	b.refreshUsesOf(stroke{key: s.key, alias: cmp.Or(s.alias, was.alias)})
}

func (in *Input) noteKeystroke(s stroke) {
	k := Keystroke{Key: s.key, mods: s.mods}
	if s.alias != "" && modifierOf(s.key) == 0 {
		k.Key = s.alias
	}
	if len(in.frame.keystrokes) < maxSamples {
		in.frame.keystrokes = append(in.frame.keystrokes, k)
	}
}

// forgetOldestUnbound makes room for one more key that is down.
func (b *bindings) forgetOldestUnbound() {
	if len(b.down) < maxUnbound {
		return
	}
	unbound, oldest := 0, 0
	for i := range slices.Backward(b.down) {
		if k := &b.down[i]; k.route.layer == nil && k.modifier == 0 {
			unbound, oldest = unbound+1, i
		}
	}
	if unbound >= maxUnbound {
		b.down = slices.Delete(b.down, oldest, oldest+1)
	}
}

func (b *bindings) refreshUsesOf(s stroke) {
	for _, key := range [...]Key{s.key, s.alias} {
		uses := b.uses[key]
		for i := range uses {
			if u, value := &uses[i], b.valueOf(key, &uses[i]); value != *u.value {
				*u.value = value
				b.markStale(u.action)
			}
		}
	}
}

// valueOf returns the furthest from rest of the keys that drive a use of key.
func (b *bindings) valueOf(key Key, u *use) float64 { return b.valueAmong(key, u, nil) }

// valueAmong is valueOf for the keys that count, or for all if counts is nil.
func (b *bindings) valueAmong(key Key, u *use, counts func(*downKey) bool) (value float64) {
	for i := range b.down {
		k := &b.down[i]
		if (k.key == key || k.alias == key) && k.serial > u.since && k.route.leadsTo(u, k.mods) && math.Abs(k.value) > math.Abs(value) &&
			(counts == nil || counts(k)) {
			value = k.value
		}
	}
	return value
}

func (in *Input) releaseKeys(matches func(Key) bool) {
	b := &in.bindings
	in.updateActions()
	for i := len(b.down) - 1; i >= 0; i-- {
		if matches(b.down[i].key) {
			in.setKey(b.down[i].stroke, 0)
		}
	}
	in.updateActions()
}

func without[T comparable](list []T, v T) []T {
	if i := slices.Index(list, v); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
