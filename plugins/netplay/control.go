package netplay

import (
	"math"
	"math/bits"

	"github.com/tactus/tactus/internal/seam"
)

// Both scales are powers of two, so a quantised value is exact as a float.
const (
	analogScale   = 128
	positionScale = 16
	maxPosition   = 1 << 16 // logical units
)

// control is what one player does with one action in one step, quantised so that every
// machine sees the same numbers.
type control struct {
	x, y              int32
	presses, releases uint8
	held              bool
}

// kept returns the control of the next step if the player changes nothing.
func (c control) kept() control { return control{x: c.x, y: c.y, held: c.held} }

// toggled returns the control of the next step if a plain button is pressed or let go.
func (c control) toggled() control {
	if c.held {
		return control{releases: 1}
	}
	return control{x: analogScale, presses: 1, held: true}
}

// layout is the actions of a match. A player's input in a step is a control for each.
// Recordings hold its encoding, which therefore must never change.
type layout []seam.ActionInfo

func (l layout) scaleOf(action int) (scale, limit float64) {
	if l[action].Kind == seam.ActionPosition {
		return positionScale, maxPosition * positionScale
	}
	return analogScale, analogScale
}

func (l layout) quantise(into []control, from []seam.ActionState) {
	for i, a := range from {
		scale, limit := l.scaleOf(i)
		// Cutting towards zero keeps a stick's vector no longer than 1.
		cut := func(v float64) int32 { return int32(max(-limit, min(v*scale, limit))) }
		into[i] = control{
			x: cut(a.X), y: cut(a.Y), held: a.Held,
			presses: uint8(min(a.Presses, math.MaxUint8)), releases: uint8(min(a.Releases, math.MaxUint8)),
		}
	}
}

func (l layout) expand(into []seam.ActionState, from []control) {
	for i, c := range from {
		scale, _ := l.scaleOf(i)
		into[i] = seam.ActionState{Held: c.held, Presses: int(c.presses), Releases: int(c.releases), X: float64(c.x) / scale, Y: float64(c.y) / scale}
	}
}

func (l layout) indexBits() int { return bits.Len(uint(max(len(l), 1) - 1)) }

// moveOrder suits a stick that moves by a few units in a step.
const moveOrder = 3

// write encodes a step's input as its changes from the step before. No change takes one bit.
func (l layout) write(w *bitWriter, input, before []control) {
	for i, c := range input {
		was := before[i].kept()
		if c == was {
			continue
		}
		w.flag(true)
		w.fixed(uint64(i), l.indexBits())
		if w.flag(c == was.toggled()) {
			continue
		}
		if w.flag(c.held != was.held || c != c.kept()) {
			w.flag(c.held)
			w.number(uint64(c.presses), 0)
			w.number(uint64(c.releases), 0)
		}
		w.signed(int64(c.x-was.x), moveOrder)
		w.signed(int64(c.y-was.y), moveOrder)
	}
	w.flag(false)
}

// read decodes what write wrote. into may be before itself.
func (l layout) read(r *bitReader, into, before []control) {
	for i := range into {
		into[i] = before[i].kept()
	}
	for r.flag() {
		i := int(r.fixed(l.indexBits()))
		if i >= len(l) {
			r.failed = true
			return
		}
		c := &into[i]
		if r.flag() {
			*c = c.toggled()
			continue
		}
		var presses, releases uint64
		if r.flag() {
			c.held, presses, releases = r.flag(), r.number(0), r.number(0)
		}
		x, y := int64(c.x)+r.signed(moveOrder), int64(c.y)+r.signed(moveOrder)
		if _, limit := l.scaleOf(i); max(presses, releases) > math.MaxUint8 || max(x, -x, y, -y) > int64(limit) {
			r.failed = true
			return
		}
		c.x, c.y, c.presses, c.releases = int32(x), int32(y), uint8(presses), uint8(releases)
	}
}

// A machine that follows the rules is never more than maxLead inputs ahead of another's
// own, nor has more than maxUnacked that another lacks. The window holds both spans, so
// an arriving input never overwrites one that is still read.
const (
	maxLead    = maxInputDelay + maxRollback + 4
	maxUnacked = 2 * maxLead
	window     = 2 * maxUnacked
)

// inputs is one player's latest inputs, by step. Step 0 is no input.
type inputs []control

func (in inputs) at(step uint64) []control {
	width := len(in) / window
	return in[int(step%window)*width:][:width]
}
