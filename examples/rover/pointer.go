package rover

import (
	"image/color"
	"math"

	"github.com/tactus/tactus/plugins/input"
)

const (
	stickReach   = 56 // how far a thumb goes for a full turn
	stickSlack   = 8  // and before the rover turns at all
	buttonRadius = 19
	buttonReach  = 32 // more than is drawn, since a fingertip is wide
)

var (
	pauseButton = Vec{Width - 32, fieldTop + 32}
	muteButton  = Vec{Width - 96, fieldTop + 32}
	// The stick is drawn here while it is idle, or held in the bars around the field.
	stickHome = Vec{stickReach + 16, Height - stickReach - 16}
)

// pointer is the controls for a finger or a mouse. A press anywhere but on a
// button is a stick: it thrusts, a slide sideways turns, and one down brakes.
type pointer struct {
	shown  bool // a pointer was used more recently than a key
	device input.Device

	held       bool
	id         int
	origin, at Vec
}

// buttons is which of the buttons are drawn. Only those take a press.
type buttons struct{ pause, mute bool }

func (s *State) buttons() buttons {
	return buttons{pause: s.pointer.shown && s.Screen == Driving, mute: s.pointer.shown || s.muted}
}

// readPointer adds what the pointer asks for to c.
func (s *State) readPointer(in input.View, c *controls) {
	if s.old.noPointer {
		return
	}
	drawn := s.buttons()
	if s.old.hiddenButtons {
		drawn = buttons{pause: true, mute: true}
	}
	s.pointer.read(in, drawn, c)
}

func (p *pointer) read(in input.View, drawn buttons, c *controls) {
	for k := range in.Keystrokes() {
		p.shown = p.shown && k.Key == input.MouseLeft
	}
	p.follow(in)
	for sample := range in.Samples() {
		p.shown, p.device = true, sample.Device
		switch at := (Vec{sample.X, sample.Y}); {
		case sample.Changed&sample.Buttons&input.Primary == 0:
		case drawn.pause && at.to(pauseButton) < buttonReach:
			c.pause = true
		case drawn.mute && at.to(muteButton) < buttonReach:
			c.mute = true
		case p.held:
			c.start = true
		default:
			c.start, p.held, p.id, p.origin, p.at = true, true, sample.ID, at, at
		}
	}
	if !p.held {
		return
	}
	way := p.tilt()
	turn := math.Copysign(max(0, math.Abs(way.X)-stickSlack)/(stickReach-stickSlack), way.X)
	c.turn = min(max(c.turn+turn, -1), 1)
	c.thrust, c.brake = c.thrust || way.Y < stickReach*3/8, c.brake || way.Y > stickReach*3/4
}

// follow moves the stick with its contact, and releases it when the contact ends.
func (p *pointer) follow(in input.View) {
	wasHeld := p.held
	p.held = false
	for contact := range in.Contacts() {
		if wasHeld && contact.ID == p.id && contact.Buttons&input.Primary != 0 {
			p.held, p.at = true, Vec{contact.X, contact.Y}
			// A thumb that overshoots takes the centre along, so the way back is short.
			p.origin = p.at.minus(p.tilt())
		}
	}
}

func (p *pointer) tilt() Vec {
	way := p.at.minus(p.origin)
	return Vec{min(max(way.X, -stickReach), stickReach), min(max(way.Y, -stickReach), stickReach)}
}

// prompt picks the words for the keys, or those for the pointer.
func (p *pointer) prompt(press, purpose string) string {
	switch {
	case !p.shown:
		return "Press " + press + " " + purpose
	case p.device == input.Mouse:
		return "Click " + purpose
	default:
		return "Tap " + purpose
	}
}

// controls draws the buttons and the stick once a pointer is in use, and the
// speaker whenever the sound is off.
func (p *painter) controls(s *State) {
	drawn := s.buttons()
	if drawn.mute {
		p.speaker(s.muted)
	}
	if !drawn.pause {
		return
	}
	p.Circle(pauseButton, buttonRadius, faded(night, 0.6))
	for _, x := range [...]float64{-7, 2} {
		p.Rect(pauseButton.plus(Vec{x, -8}), Vec{5, 16}, white)
	}
	if s.pointer.held || s.pointer.device != input.Mouse {
		p.stick(&s.pointer)
	}
}

func (p *painter) speaker(muted bool) {
	stroke := func(from, to Vec, width float64, c color.NRGBA) {
		p.Line(muteButton.plus(from), muteButton.plus(to), width, c)
	}
	p.Circle(muteButton, buttonRadius, faded(night, 0.6))
	for i, height := range [...]float64{7, 7, 11, 15, 19} {
		x := 2.4*float64(i) - 10
		stroke(Vec{x, -height / 2}, Vec{x, height / 2}, 2.8, white)
	}
	if muted {
		stroke(Vec{4, -4}, Vec{12, 4}, 2.5, red)
		stroke(Vec{4, 4}, Vec{12, -4}, 2.5, red)
		Label(p.Surface, "MUTED", muteButton.plus(Vec{0, buttonRadius + 12}), 12, red)
		return
	}
	stroke(Vec{5, -4}, Vec{5, 4}, 2, white)
	stroke(Vec{10, -7}, Vec{10, 7}, 2, white)
}

func (p *painter) stick(in *pointer) {
	centre, knob, opacity := stickHome, Vec{}, 0.2
	if in.held {
		knob, opacity = in.tilt().times(0.7), 0.4
		if o := in.origin; o.X > 0 && o.X < Width && o.Y > fieldTop && o.Y < Height {
			centre = o
		}
	}
	p.Circle(centre, stickReach, faded(white, opacity/4))
	for _, way := range [...]Vec{{-1, 0}, {1, 0}, {0, 1}} {
		tip, back := centre.plus(way.times(stickReach-8)), way.times(-8)
		p.Line(tip, tip.plus(back).plus(back.right()), 3, faded(white, 2*opacity))
		p.Line(tip, tip.plus(back).minus(back.right()), 3, faded(white, 2*opacity))
	}
	p.Circle(centre.plus(knob), 20, faded(white, opacity))
}
