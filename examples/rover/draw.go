package rover

import (
	"image/color"
	"math"
	"strconv"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
)

var (
	night  = rgb(0x14101f)
	ground = rgb(0x3a2238)
	dune   = rgb(0x6b3747)
	stone  = rgb(0x8a5a62)
	sunlit = rgb(0xc08a7e)
	white  = rgb(0xf4f7ff)
	dim    = rgb(0xa9a0bd)
	cyan   = rgb(0x3fe0e8)
	gold   = rgb(0xffcf4a)
	orange = rgb(0xff7a3d)
	red    = rgb(0xff4757)
	green  = rgb(0x5fe39a)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// faded is c with an opacity from 0 to 1.
func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * min(max(opacity, 0), 1))
	return c
}

func polar(angle, length float64) Vec { return Vec{math.Cos(angle), math.Sin(angle)}.times(length) }

// painter draws one picture.
type painter struct {
	Surface
	layout

	view    input.Viewport
	alpha   float64
	seconds float64 // for what pulses
	shake   Vec
}

func newPainter(s *State, view game.View, surface Surface) *painter {
	p := &painter{Surface: surface, layout: layoutOf(view.Viewport), view: view.Viewport, alpha: view.Alpha, seconds: (float64(s.clock) + view.Alpha) * dt}
	p.shake = polar(p.seconds*90, 4*float64(s.shakeLeft)/shakeSteps)
	return p
}

func (p *painter) game(s *State, keys *hints) {
	p.world(s)
	p.screen(s, keys)
	p.controls(s)
}

// world begins a picture with the field and the HUD.
func (p *painter) world(s *State) {
	if look, ok := p.Surface.(FieldDrawer); ok {
		p.Begin(p.view, color.NRGBA{})
		look.DrawField(p.field(s))
	} else {
		p.Begin(p.view, ground)
		p.fromAbove(s)
	}
	p.hud(s)
}

func (p *painter) fromAbove(s *State) {
	p.terrain(s)
	for _, m := range s.meteors {
		p.warning(m)
	}
	for _, r := range s.rocks {
		p.rock(r)
	}
	for i, c := range s.Crystals {
		p.crystal(c, i)
	}
	p.rover(s)
	for _, m := range s.meteors {
		p.meteor(m)
	}
	for _, b := range s.bursts {
		p.burst(b, s.Screen == Driving)
	}
}

// disc and stroke draw on the field, which shakes.
func (p *painter) disc(at Vec, radius float64, c color.NRGBA) { p.Circle(at.plus(p.shake), radius, c) }

func (p *painter) stroke(from, to Vec, width float64, c color.NRGBA) {
	p.Line(from.plus(p.shake), to.plus(p.shake), width, c)
}

// past is the share that has gone by of something with left of its steps to go.
func (p *painter) past(left, steps int) float64 {
	return (float64(steps-left) + p.alpha) / float64(steps)
}

func (p *painter) terrain(s *State) {
	d := dice(3)
	for range 9 {
		p.disc(d.spot(0), d.between(50, 120), faded(dune, 0.13))
	}
	for range 9 {
		at, radius := d.spot(16), d.between(6, 15)
		p.disc(at.plus(Vec{1, 1}), radius+1, faded(sunlit, 0.1))
		p.disc(at, radius, faded(ground, 0.9))
	}
	for range 28 {
		p.disc(d.spot(4), d.between(0.7, 1.7), faded(sunlit, 0.3))
	}
	for _, at := range s.scars {
		if at != (Vec{}) {
			p.disc(at, 20, faded(night, 0.18))
			p.disc(at, 12, faded(night, 0.25))
		}
	}
	for age := range s.tracks {
		t := s.tracks[(s.nextTrack+len(s.tracks)-1-age)%len(s.tracks)]
		if t.at == (Vec{}) {
			break
		}
		along, side := t.facing.times(2.6), t.facing.right().times(13)
		c := faded(night, 0.4*(1-float64(age)/float64(len(s.tracks))))
		for _, wheel := range [...]Vec{t.at.plus(side), t.at.minus(side)} {
			p.stroke(wheel.minus(along), wheel.plus(along), 5, c)
		}
	}
}

// square draws a square turned by angle, as a line that is as wide as it is long.
func (p *painter) square(at Vec, side, angle float64, c color.NRGBA) {
	half := polar(angle, side/2)
	p.stroke(at.minus(half), at.plus(half), side, c)
}

// rock stacks turned squares towards the sun, which gives it corners and facets.
func (p *painter) rock(r rock) {
	towardsSun := func(share float64) Vec { return r.at.plus(Vec{-0.6, -0.8}.times(r.radius * share)) }
	turn := r.at.X
	p.disc(towardsSun(-0.3), r.radius+1, faded(night, 0.45))
	p.disc(r.at, r.radius*0.97, dune)
	p.square(r.at, r.radius*1.58, turn, dune)
	p.square(towardsSun(0.1), r.radius*1.45, turn+0.9, stone)
	p.square(towardsSun(0.2), r.radius*1.2, turn+0.25, stone)
	p.square(towardsSun(0.3), r.radius*0.85, turn+0.6, faded(sunlit, 0.7))
}

func (p *painter) crystal(c Crystal, slot int) {
	if c.Worth == 0 {
		return
	}
	tint, size := cyan, 6.5
	if slot == goldSlot {
		tint, size = gold, 8
	}
	pulse := math.Sin(p.seconds*4 + 2*float64(slot))
	p.disc(c.At, size*2.9+2*pulse, faded(tint, 0.08))
	p.disc(c.At, size*2+pulse, faded(tint, 0.14))
	angle := math.Pi/4 + 0.18*pulse
	half := polar(angle, size)
	p.square(c.At, 2*size, angle, tint)
	p.stroke(c.At.minus(half), c.At, 2*size, faded(white, 0.55))
	facet := c.At.plus(half.right().times(0.5))
	p.stroke(facet.minus(half), facet.plus(half), size, faded(night, 0.2))
}

func (p *painter) rover(s *State) {
	at, facing := s.wasPosition.blend(s.Position, p.alpha), s.wasFacing.blend(s.Facing, p.alpha).unit()
	ahead := func(distance float64) Vec { return at.plus(facing.times(distance)) }
	if s.Fuel > 0 { // the headlight shows the heading even where the rover is five pixels wide
		for i := range 5 {
			p.disc(ahead(22+8*float64(i)), 8+2.2*float64(i), faded(gold, 0.13-0.024*float64(i)))
		}
	}
	p.disc(at.plus(Vec{2, 3}), 17, faded(night, 0.35))
	if s.thrusting {
		flicker := 1 + 0.2*math.Sin(p.seconds*55)
		p.disc(ahead(-34*flicker), 3, faded(red, 0.6))
		p.disc(ahead(-28*flicker), 4.5, faded(orange, 0.8))
		p.disc(ahead(-22), 6*flicker, orange)
		p.disc(ahead(-20), 4, gold)
	}
	if s.sprite != nil {
		p.Image(s.sprite, at.plus(p.shake), 38, math.Atan2(facing.Y, facing.X))
	} else { // a saved game that went through JSON has no image
		p.disc(at, roverRadius, white)
		p.disc(ahead(7), 4, cyan)
	}
	if s.Screen != Over && s.shieldLeft/12%2 == 1 {
		p.disc(at, 21, faded(red, 0.35))
	}
}

// warning fills the place where a meteor will strike as it nears.
func (p *painter) warning(m meteor) {
	if m.left == 0 {
		return
	}
	p.disc(m.at, blastRadius, faded(red, 0.16))
	p.disc(m.at, blastRadius*p.past(m.left, meteorSteps), faded(red, 0.3))
	for i := range 12 {
		angle := float64(i)*math.Pi/6 + p.seconds
		p.stroke(m.at.plus(polar(angle, blastRadius)), m.at.plus(polar(angle+0.28, blastRadius)), 2, red)
	}
}

func (p *painter) meteor(m meteor) {
	const visibleSteps = meteorSteps / 4
	if m.left == 0 || m.left > visibleSteps {
		return
	}
	height := 420 * (1 - p.past(m.left, visibleSteps))
	above := func(distance float64) Vec { return m.at.plus(Vec{0.5, -0.87}.times(height + distance)) }
	for i := 5.0; i > 0; i-- {
		p.disc(above(9*i), 10-1.4*i, faded(orange, 0.8-0.13*i))
	}
	p.disc(above(0), 9, gold)
	p.disc(above(-2), 5, white)
}

// burst has no label under a panel, since a terminal cannot dim text.
func (p *painter) burst(b burst, labelled bool) {
	if b.left == 0 {
		return
	}
	tint, spread, label := cyan, 38.0, "+"
	past := p.past(b.left, burstSteps)
	out := 1 - (1-past)*(1-past)*(1-past) // fast at first
	switch b.kind {
	case goldBurst:
		tint = gold
	case damageBurst:
		tint, label = red, "FUEL -"
	case meteorBurst:
		tint, spread = orange, 1.7*blastRadius
		p.disc(b.at, blastRadius*(0.6+0.5*out), faded(orange, 0.8*(1-out)))
		p.disc(b.at, blastRadius*0.6*(1-out), faded(gold, 1-past))
	}
	for i := range 12 {
		angle, distance := 2.4*float64(i)+b.at.X, spread*out*(0.6+0.2*float64(i%3))
		p.disc(b.at.plus(polar(angle, distance)), 3*(1-past)+0.4, faded(tint, 1.5*(1-past)))
	}
	if labelled && b.amount > 0 {
		at := Vec{min(max(b.at.X, 52), Width-52), max(b.at.Y-22-18*out, fieldTop+12)}
		Label(p.Surface, label+strconv.Itoa(b.amount), at, 14*p.zoom, faded(tint, 3*(1-past)))
	}
}
