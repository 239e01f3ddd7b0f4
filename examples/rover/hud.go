package rover

import (
	"fmt"
	"image/color"
	"math"
	"slices"
)

func (p *painter) hud(s *State) {
	const middle = fieldTop / 2
	p.Rect(Vec{}, Vec{Width, fieldTop}, night)
	p.Rect(Vec{0, fieldTop - 1}, Vec{Width, 1}, dune)

	tint := green
	switch {
	case s.Fuel < lowFuel:
		tint = faded(red, 0.75+0.25*math.Sin(p.seconds*12))
	case s.Fuel < 2*lowFuel:
		tint = gold
	}
	p.Text("FUEL", Vec{32, middle}, 13, dim)
	p.bar(Vec{56, middle - 5}, Vec{150, 10}, s.Fuel/fullTank, tint)

	p.Text(fmt.Sprintf("%05d", s.Score), Vec{Width / 2, middle}, 20, white)
	if s.Chain > 0 {
		p.Text(fmt.Sprintf("x%d", s.Chain), Vec{392, middle}, 16, cyan)
		p.bar(Vec{410, middle - 4}, Vec{72, 8}, float64(s.chainLeft)/chainSteps, cyan)
	}
	p.Text(fmt.Sprintf("BEST %05d", s.Best), Vec{Width - 56, middle}, 13, dim)
}

func (p *painter) bar(corner, size Vec, share float64, fill color.NRGBA) {
	p.Rect(corner, size, faded(white, 0.12))
	p.Rect(corner, Vec{size.X * min(max(share, 0), 1), size.Y}, fill)
}

// Label writes text on a dark plate, so that it can be read over anything on the field.
// The plate fades with the text.
func Label(on Surface, text string, centre Vec, size float64, fill color.NRGBA) {
	plate := Vec{0.62*size*float64(len(text)) + 8, size + 4}
	on.Rect(centre.minus(plate.times(0.5)), plate, faded(night, 0.92*float64(fill.A)/255))
	on.Text(text, centre, size, fill)
}

// line is one line of a panel.
type line struct {
	text string
	fill color.NRGBA
}

func (p *painter) screen(s *State, keys *hints) {
	switch s.Screen {
	case Title:
		p.title(keys)
	case Driving:
		if s.Fuel == 0 {
			Label(p.Surface, "TANK EMPTY", Vec{Width / 2, fieldTop + 28}, 18, red)
		}
	case Paused:
		p.panel(cyan, "PAUSED", line{s.pointer.prompt(keys.pause, "to drive on"), gold})
	case Over:
		best := line{fmt.Sprintf("Best %d", s.Best), dim}
		if s.isRecord {
			best = line{"A new best!", green}
		}
		p.panel(orange, "OUT OF FUEL",
			line{fmt.Sprintf("Score %d", s.Score), white},
			line{fmt.Sprintf("%d collected in %d seconds", s.Collected, s.Steps/hz), dim},
			best,
			line{s.pointer.prompt(keys.start, "to drive again"), gold})
	}
}

func (p *painter) title(keys *hints) {
	pulsing := faded(gold, 0.8+0.2*math.Sin(p.seconds*5))
	others := line{keys.others, dim}
	if keys.hasFault {
		others = line{"Your keys have a problem: K shows it", orange}
	}
	lines := []line{
		{"Chain crystals for score and fuel.", white},
		{"Dodge meteors, then grab their gold.", white},
		{keys.driving, dim},
		others,
		{"Or hold to thrust, and slide to steer", dim},
		{"Press " + keys.thrust + " to start", pulsing},
		{"or tap, or click", pulsing},
	}
	if p.zoom > 1 { // there is room for six
		lines = slices.Delete(lines, 2, 3)
	}
	p.panel(cyan, "R O V E R", lines...)
}

func (p *painter) panel(accent color.NRGBA, heading string, lines ...line) {
	width, headroom, spacing := 380*p.zoom, 84*p.zoom, 24*p.zoom
	for _, l := range lines {
		width = max(width, letterWidth*14*p.zoom*float64(len(l.text)+3))
	}
	size := Vec{width, headroom + spacing*float64(len(lines))}
	corner := Vec{(Width - width) / 2, max(164-size.Y/2, fieldTop+10)}
	p.Rect(Vec{0, fieldTop}, Vec{Width, Height - fieldTop}, faded(night, 0.3))
	p.Rect(corner, size, faded(night, 0.92))
	p.Rect(corner, Vec{width, 3}, accent)
	p.Text(heading, Vec{Width / 2, corner.Y + 40*p.zoom}, 34*p.zoom, accent)
	for i, l := range lines {
		p.Text(l.text, Vec{Width / 2, corner.Y + headroom + spacing*float64(i)}, 14*p.zoom, l.fill)
	}
}
