//go:build js && wasm

package main

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/tactus/tactus/examples/duel/sumo"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/game"
)

const white, gold, ink = "#ffffff", "#ffb81f", "#0c2238"

func colourOf(player int) string { return [...]string{"#ff6b4a", "#2f7dff"}[player] }

// seating says who looks at the screen.
type seating struct {
	me    int // -1 if both players do
	names [2]string
}

// screen draws from the state alone, sparks included, so a rollback leaves nothing behind.
type screen struct {
	seating
	canvas *browser.Canvas
	words  words
	pen    js.Value
}

type point struct{ x, y float64 }

func pointOf(v sumo.Vec) point { return point{pixels(v.X), pixels(v.Y)} }

func pixels(length int64) float64 { return float64(length) / sumo.Pixel }

func (p point) plus(o point, times float64) point { return point{p.x + o.x*times, p.y + o.y*times} }

func direction(angle float64) point { return point{math.Cos(angle), math.Sin(angle)} }

func (s *screen) Draw(state sumo.State, view game.View) {
	s.pen = s.canvas.Begin(view.Viewport)
	s.pen.Set("lineCap", "round")
	age := float64(state.Hit.Age) + view.Alpha
	shake := point{sumo.Size / 2, sumo.Size / 2}.plus(direction(age*2.4), pixels(state.Hit.Force)*0.6*max(1-age/12, 0))
	s.pen.Call("translate", shake.x, shake.y)

	s.ice(pixels(state.Ice))
	if state.HasStar {
		s.star(pointOf(state.Star), pixels(sumo.StarRadius), float64(state.Steps)/20)
	}
	for player := range state.Pucks {
		s.puck(state, player, view.Alpha)
	}
	s.sparks(state.Hit, age)

	headline, hint := s.call(state)
	s.words.set("headline", headline)
	s.words.set("hint", hint)
	for player, ids := range [2][2]string{{"name0", "score0"}, {"name1", "score1"}} {
		s.words.set(ids[0], s.names[player])
		s.words.set(ids[1], strconv.Itoa(state.Score[player]))
	}
}

// call returns the words over the ice.
func (s *screen) call(state sumo.State) (headline, hint string) {
	winner := 0
	if state.Pucks[0].Out {
		winner = 1
	}
	does := func(verb string) string {
		if winner == s.me {
			return "You " + verb
		}
		return s.names[winner] + " " + verb + "s"
	}
	switch {
	case state.Phase == sumo.Ready && max(state.Score[0], state.Score[1]) == sumo.Points-1:
		return "Match point", ""
	case state.Phase == sumo.Ready:
		return "Ready…", "First to " + strconv.Itoa(sumo.Points)
	case state.Phase == sumo.Fight:
		return "", ""
	case state.Pucks[winner].Out:
		return "Both fell", ""
	case state.Phase == sumo.Fall:
		return does("score"), ""
	case state.Steps <= sumo.RematchTime:
		return does("win"), ""
	}
	for player, wants := range state.Rematch {
		if wants && player == s.me {
			return does("win"), "Waiting for your rival…"
		} else if wants {
			return does("win"), s.names[player] + " wants a rematch: press Dash"
		}
	}
	return does("win"), "Press Dash for a rematch"
}

func (s *screen) ice(radius float64) {
	s.ring(point{}, pixels(sumo.FullIce), 1, 2, "#ffffff18")
	s.disc(point{0, 12}, radius, "#5c9fc9")
	s.disc(point{}, radius, "#dff3ff")
	s.ring(point{}, max(radius-5, 0), 1, 10, white)
	for mark := 55.0; mark < radius-12; mark += 110 {
		s.ring(point{}, mark, 1, 3, "#c2e3f7")
	}
}

func (s *screen) puck(state sumo.State, player int, alpha float64) {
	p, colour := state.Pucks[player], colourOf(player)
	at := point{}.plus(pointOf(p.Was), 1-alpha).plus(pointOf(p.At), alpha)
	radius, facing := pixels(p.Radius()), pointOf(p.Facing)
	if p.Out {
		fallen := 1.0
		if state.Phase == sumo.Fall {
			fallen = min((float64(state.Steps)+alpha)/sumo.FallTime, 1)
		}
		s.faded(1-fallen, func() { s.ring(at, radius*(1+2*fallen), 1, 5, white) })
		radius *= max(1-1.5*fallen, 0)
	} else {
		s.disc(at.plus(point{0, 1}, 6), radius, "#0c223833")
	}

	if p.Dash > 0 {
		s.faded(0.35, func() { s.line(at, at.plus(pointOf(p.Speed), -6), 1.6*radius, colour) })
	}
	if windup := min(float64(p.Windup)/sumo.FullWindup, 1); windup > 0 {
		s.faded(0.4, func() { s.line(at, at.plus(facing, radius+30+90*windup), 6+6*windup, colour) })
		s.ring(at, radius+9, windup, 6, colour)
	}
	if p.IsParrying() {
		s.ring(at, radius+14, 1, 6, gold)
	}
	s.disc(at, radius, colour)
	if p.Heavy > 60 || p.Heavy%12 >= 6 { // it blinks as it runs out
		s.ring(at, max(radius-3, 0), 1, 7, gold)
	}
	for _, side := range [2]float64{-1, 1} {
		eye := at.plus(facing, radius*0.35).plus(point{-facing.y, facing.x}, side*radius*0.36)
		s.disc(eye, radius*0.26, white)
		s.disc(eye.plus(facing, radius*0.1), radius*0.13, ink)
	}
	if player == s.me && state.Phase == sumo.Ready {
		s.pen.Set("font", "bold 26px system-ui, sans-serif")
		s.pen.Set("textAlign", "center")
		s.pen.Call("fillText", "You", at.x, at.y+radius+36)
	}
}

func (s *screen) star(at point, radius, angle float64) {
	s.disc(at, radius*1.9, gold+"33")
	s.pen.Set("fillStyle", gold)
	s.pen.Call("beginPath")
	for i := range 10 {
		tip := at.plus(direction(angle+float64(i)*math.Pi/5), radius*(1.4-0.75*float64(i%2)))
		s.pen.Call("lineTo", tip.x, tip.y)
	}
	s.pen.Call("fill")
}

func (s *screen) sparks(hit sumo.Hit, age float64) {
	const life, count = 18, 10
	if hit.Force == 0 || age >= life {
		return
	}
	colour, reach := ink, 20+5*pixels(hit.Force)
	if hit.Parried {
		colour = gold
	}
	s.faded(1-age/life, func() {
		for i := range count {
			way, gone := direction(float64(i)*2*math.Pi/count+float64(hit.Force)), math.Sqrt(age/life)*reach
			s.line(pointOf(hit.At).plus(way, gone*0.6), pointOf(hit.At).plus(way, gone), 5, colour)
		}
	})
}

func (s *screen) faded(opacity float64, draw func()) {
	s.pen.Set("globalAlpha", opacity)
	draw()
	s.pen.Set("globalAlpha", 1)
}

func (s *screen) disc(at point, radius float64, colour string) {
	s.pen.Set("fillStyle", colour)
	s.pen.Call("beginPath")
	s.pen.Call("arc", at.x, at.y, radius, 0, 2*math.Pi)
	s.pen.Call("fill")
}

// ring draws a part of a circle, from 0 to 1, clockwise from the top.
func (s *screen) ring(at point, radius, part, width float64, colour string) {
	s.pen.Call("beginPath")
	s.pen.Call("arc", at.x, at.y, radius, -math.Pi/2, (2*part-0.5)*math.Pi)
	s.stroke(width, colour)
}

func (s *screen) line(from, to point, width float64, colour string) {
	s.pen.Call("beginPath")
	s.pen.Call("moveTo", from.x, from.y)
	s.pen.Call("lineTo", to.x, to.y)
	s.stroke(width, colour)
}

func (s *screen) stroke(width float64, colour string) {
	s.pen.Set("lineWidth", width)
	s.pen.Set("strokeStyle", colour)
	s.pen.Call("stroke")
}
