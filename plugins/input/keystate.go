package input

import (
	"cmp"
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

// downKey is a key that is down, or an axis that is off its centre.
type downKey struct {
	stroke
	value    float64
	modifier modifiers // its own bits, if it is a modifier key
	route    route
	serial   uint64 // of the press
	withheld bool   // it was held through a pause or a change of layers, so only axes and sticks follow it
}

// is reports whether k is other, and not empty. Most codes of one length differ in their
// last byte, and trying that first saves a call for each key that is down.
func (k Key) is(other Key) bool {
	return len(k) == len(other) && k != "" && k[len(k)-1] == other[len(k)-1] && k == other
}

// change is a key's new value.
type change struct {
	stroke
	uses   uses
	value  float64
	repeat bool // the host has it as down already
}

// match fills in a change's stroke and uses. It works in place, as each event comes here.
func (in *Input) match(c *change, key Key) {
	c.mods, c.key = splitChord(key)
	c.alias = in.aliasOf(c.key)
	if c.uses.own = in.bindings.uses[c.key]; c.alias != "" {
		c.uses.aliased = in.bindings.uses[c.alias]
	}
}

func (in *Input) setButton(key Key, down bool) {
	value := 0.0
	if down {
		value = 1
	}
	in.setAtOnce(key, value, false)
}

// setAtOnce counts the edges of each change, so that a frame loses none.
func (in *Input) setAtOnce(key Key, value float64, repeat bool) {
	c := change{value: value, repeat: repeat}
	in.match(&c, key)
	if c.uses.isEmpty() {
		in.setKey(&c)
		return
	}
	if len(in.bindings.moved) > 0 {
		in.updateActions()
	}
	in.setKey(&c)
	in.updateActions()
}

// setAnalog applies moves of different axes together. Otherwise a stick that turns
// from right to down would pass through its centre and be released on the way.
func (in *Input) setAnalog(key Key, value float64, repeat bool) {
	b, c := &in.bindings, change{value: value, repeat: repeat}
	in.match(&c, key)
	if !c.uses.isEmpty() {
		if slices.Contains(b.moved, c.key) {
			in.updateActions()
		}
		if in.crossesCentre(&c) {
			in.setAtOnce(key, 0, false)
		}
		b.moved = append(b.moved, c.key)
	}
	in.setKey(&c)
}

// crossesCentre reports whether an axis has jumped from one side to the other.
func (in *Input) crossesCentre(c *change) bool {
	zone := in.cfg.DeadZone
	return !in.old.axesJumpTheCentre() && slices.ContainsFunc(in.bindings.down, func(k downKey) bool {
		return k.key == c.key && min(k.value, c.value) < -zone && max(k.value, c.value) > zone
	})
}

func (in *Input) setKey(c *change) {
	b := &in.bindings
	at, was, alias := -1, 0.0, c.alias
	for i := range b.down {
		if k := &b.down[i]; k.key.is(c.key) {
			at, was, alias = i, k.value, cmp.Or(alias, k.alias)
		} else {
			c.mods |= k.modifier
		}
	}
	if c.value == was {
		return
	}
	c.mods = in.chordModifiers(c.mods)
	resumes := c.repeat && at < 0
	if math.Abs(c.value) >= 0.5 && math.Abs(was) < 0.5 && !resumes {
		in.noteKeystroke(&c.stroke)
	}

	b.serial++
	switch {
	case c.value == 0:
		b.down = append(b.down[:at], b.down[at+1:]...)
	case at >= 0 && b.down[at].withheld && math.Abs(was) > in.cfg.DeadZone:
		b.down[at].value = c.value // an axis is pressed again by coming back to rest
	default:
		if at < 0 {
			b.forgetOldestUnbound()
			at, b.down = len(b.down), append(b.down, downKey{})
		}
		k := &b.down[at]
		k.key, k.alias, k.mods, k.value, k.modifier = c.key, c.alias, c.mods, c.value, modifierOf(c.key)
		k.route, k.serial, k.withheld = in.route(&c.uses, c.mods), b.serial, resumes
	}
	if alias != c.alias { // the pads were told apart while it was down
		c.alias, c.uses.aliased = alias, b.uses[alias]
	}
	b.refresh(&c.stroke, &c.uses)
}

func (in *Input) noteKeystroke(s *stroke) {
	k := Keystroke{Key: s.key, mods: s.mods}
	if s.alias != "" && modifierOf(s.key) == 0 && in.bindings.padBound == 0 {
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

// refresh gives the uses of a key their values.
func (b *bindings) refresh(s *stroke, all *uses) {
	b.refreshUses(s.key, all.own)
	if len(all.aliased) > 0 {
		b.refreshUses(s.alias, all.aliased)
	}
}

func (b *bindings) refreshUses(key Key, uses []use) {
	for i := range uses {
		if u, value := &uses[i], b.valueOf(key, &uses[i]); value != *u.value {
			*u.value = value
			b.markStale(u.action)
		}
	}
}

// valueOf returns the furthest from rest of the keys that drive a use of key.
func (b *bindings) valueOf(key Key, u *use) float64 { return b.valueAmong(key, u, nil) }

// valueAmong is valueOf for the keys that count, or for all if counts is nil.
func (b *bindings) valueAmong(key Key, u *use, counts func(*downKey) bool) (value float64) {
	for i := range b.down {
		if k := &b.down[i]; (k.key.is(key) || k.alias.is(key)) && k.drives(u) && math.Abs(k.value) > math.Abs(value) && (counts == nil || counts(k)) {
			value = k.value
		}
	}
	return value
}

func (k *downKey) drives(u *use) bool {
	return k.serial > u.since && k.route.leadsTo(u, k.mods) && (!k.withheld || u.action.shape != button)
}

func (in *Input) releaseKeys(matches func(Key) bool) {
	b := &in.bindings
	in.updateActions()
	for i := len(b.down) - 1; i >= 0; i-- {
		if s := b.down[i].stroke; matches(s.key) {
			in.setKey(&change{stroke: s, uses: b.usesOf(&s)})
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
