package input

import (
	"fmt"
	"math/bits"
	"strings"
)

// The modifiers, on either side of the keyboard. They are for [Chord], and can
// be bound by themselves.
const (
	Control Key = "Control"
	Shift   Key = "Shift"
	Alt     Key = "Alt"
	Meta    Key = "Meta"
)

// Chord returns the key that stands for modifiers and then one key, such as
// "Control+KeyS". It needs exactly those modifiers at the moment of the press, and
// is held until its last key is released. Where a bound chord matches a press, the
// bare key does not fire. Left Control with right Alt is AltGr, which is no modifier.
//
// A chord can be fed too, as a press of its last key with those modifiers.
// Chord panics if a key before the last is no modifier. Safe from any goroutine.
func Chord(keys ...Key) Key {
	if len(keys) == 0 {
		panic("tactus: Chord with no keys; pass modifiers, then one key")
	}
	mods, last := splitChord(keys[len(keys)-1])
	for _, key := range keys[:len(keys)-1] {
		m := modifierOf(key)
		if m == 0 {
			panic(fmt.Sprintf("tactus: Chord with %q before its last key; only Control, Shift, Alt and Meta can stand there", key))
		}
		mods |= m
	}
	return mods.chord(last)
}

// modifiers is a set with three bits for each of modifierKeys: either side, left
// and right. A side's bit comes with the first, so matching is a subset test.
type modifiers uint16

var modifierKeys = [...]Key{Control, Shift, Alt, Meta}

const (
	controlBit modifiers = 0b0001
	altBit     modifiers = 0b0100
	metaBit    modifiers = 0b1000
	eitherSide modifiers = 0b1111
)

// How far a side's bits are shifted.
const leftBits, rightBits = 4, 8

// modifierOf returns 0 for a key that is no modifier.
func modifierOf(key Key) modifiers {
	if !mayStartWithModifier(key) {
		return 0
	}
	return modifierNamed(key)
}

// mayStartWithModifier rules out most keys at little cost, as each event asks.
func mayStartWithModifier(key Key) bool {
	return len(key) >= len(Alt) && (key[:2] == "Co" || key[:2] == "Sh" || key[:2] == "Al" || key[:2] == "Me")
}

func modifierNamed(key Key) modifiers {
	for i, name := range modifierKeys {
		side, ok := strings.CutPrefix(string(key), string(name))
		switch either := modifiers(1) << i; {
		case !ok:
		case side == "":
			return either
		case side == "Left":
			return either | either<<leftBits
		case side == "Right":
			return either | either<<rightBits
		}
	}
	return 0
}

// either returns the name, for either side, of the first modifier in m.
func (m modifiers) either() Key { return modifierKeys[bits.TrailingZeros16(uint16(m))] }

func (m modifiers) count() int { return bits.OnesCount16(uint16(m & eitherSide)) }

func (m modifiers) within(held modifiers) bool { return m&^held == 0 }

// chord spells the modifiers in one order, so that equal chords are equal keys.
func (m modifiers) chord(last Key) Key {
	var prefix Key
	for i, name := range modifierKeys {
		switch left, right := m>>(i+leftBits)&1 != 0, m>>(i+rightBits)&1 != 0; {
		case m>>i&1 == 0:
		case left && right:
			prefix += name + "Left+" + name + "Right+"
		case left:
			prefix += name + "Left+"
		case right:
			prefix += name + "Right+"
		default:
			prefix += name + "+"
		}
	}
	return prefix + last
}

// splitChord takes the modifiers off a key. Any other code with a plus in it
// stays whole.
func splitChord(key Key) (mods modifiers, last Key) {
	for mayStartWithModifier(key) {
		first, rest, _ := strings.Cut(string(key), "+")
		if rest == "" || modifierOf(Key(first)) == 0 {
			break
		}
		mods, key = mods|modifierOf(Key(first)), Key(rest)
	}
	return mods, key
}
