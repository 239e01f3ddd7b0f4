package input

import (
	"cmp"
	"iter"
)

// stroke is a pressed key and its modifiers, before it is matched to bindings.
type stroke struct {
	key   Key
	alias Key // another name that it answers to: Shift for ShiftLeft, or pad 0's for any pad's
	mods  modifiers
}

// strokeOf is for the owner, or for a goroutine that holds bindings.mu.
func (in *Input) strokeOf(key Key) (s stroke) {
	s.mods, s.key = splitChord(key)
	s.alias = in.aliasOf(s.key)
	return s
}

func (in *Input) aliasOf(key Key) Key {
	if m := modifierOf(key); m > eitherSide {
		return m.either()
	}
	if first, index := padOf(key); index > 0 && index < maxPads && in.mergesPads(first) {
		return first
	}
	return ""
}

// mergesPads reports whether a key of pad 0 stands for that key on every pad.
func (in *Input) mergesPads(first Key) bool {
	if in.old.tellsAllPadKeysApart() {
		return in.bindings.padBound == 0 && !in.old.padsAreNeverMerged()
	}
	return !in.bindings.boundByPad[first]
}

// uses is the bindings of a stroke's key and of its alias. It is valid until the next
// change of any binding.
type uses struct{ own, aliased []use }

func (b *bindings) usesOf(s *stroke) (all uses) {
	if all.own = b.uses[s.key]; s.alias != "" {
		all.aliased = b.uses[s.alias]
	}
	return all
}

func (all *uses) isEmpty() bool { return len(all.own) == 0 && len(all.aliased) == 0 }

func (all *uses) each() iter.Seq[*use] {
	return func(yield func(*use) bool) {
		for i := range all.own {
			if !yield(&all.own[i]) {
				return
			}
		}
		for i := range all.aliased {
			if !yield(&all.aliased[i]) {
				return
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

// route picks a chord that matches before a bare key, and then the newest layer. So a
// layer that binds S leaves Control+S to the app below, unless it is modal.
func (in *Input) route(all *uses, held modifiers) (best route) {
	floor := in.bindings.floor()
	if len(all.own) == 1 && len(all.aliased) == 0 && all.own[0].mods == 0 && floor == 0 { // most keys
		return route{layer: all.own[0].action.layer}
	}
	for u := range all.each() {
		r := route{u.action.layer, u.mods.count()}
		if r.layer.depth < floor || u.mods != 0 && !in.chordMatches(u.mods, held) {
			continue
		}
		if best.layer == nil || cmp.Or(cmp.Compare(r.modCount, best.modCount), cmp.Compare(r.layer.depth, best.layer.depth)) > 0 {
			best = r
		}
	}
	return best
}

// floor returns the depth of the newest modal layer, below which nothing gets input.
func (b *bindings) floor() (depth uint64) {
	for _, l := range b.layers {
		if l.modal {
			depth = l.depth
		}
	}
	return depth
}

func (in *Input) chordMatches(chord, held modifiers) bool {
	return chord.within(held) && (chord.count() == held.count() || in.old.chordsAllowMoreModifiers())
}

// chordModifiers returns the modifiers that count for a press. Windows sends AltGr as
// left Control and right Alt, and a key pressed with it is for typing.
func (in *Input) chordModifiers(held modifiers) modifiers {
	const altGr = controlBit<<leftBits | altBit<<rightBits
	if held&altGr != altGr || in.old.chordsAllowMoreModifiers() {
		return held
	}
	sides := held &^ altGr &^ (controlBit | altBit)
	return sides | (sides>>leftBits|sides>>rightBits)&eitherSide
}

func (r route) leadsTo(u *use, held modifiers) bool {
	return u.action.layer == r.layer && u.mods.count() == r.modCount && u.mods.within(held)
}

// reroute follows a change of the layers. A held key that would go to another layer
// is taken from its actions, and is no press for the new ones.
func (in *Input) reroute() {
	b := &in.bindings
	for i := range b.down {
		k := &b.down[i]
		all := b.usesOf(&k.stroke)
		if r := in.route(&all, k.mods); r.layer != k.route.layer {
			if k.route, k.withheld = r, true; in.old.directionsNeverResume() {
				k.route = route{}
			}
			b.refresh(&k.stroke, &all)
		}
	}
	if len(b.stale) > 0 {
		in.loop.RequestFrame()
	}
}
