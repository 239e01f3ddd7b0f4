// Package client is the part of the page that is written in Go. It turns a player's
// controls and the server's snapshots into pictures. The player's own ship is predicted
// by the rules of package world, so it answers at once, and the rest is interpolated.
//
// It has no socket and no clock. One goroutine at a time owns a Game.
package client

import (
	"math"
	"time"

	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
	"github.com/tactus/tactus/predict"
)

const (
	stepTime = time.Second / protocol.StepHz
	// repeatTime is how often an input that has not changed is sent again, so that the
	// server's answers keep the prediction in time.
	repeatTime = 250 * time.Millisecond
)

// Game is one connection's view of a match.
type Game struct {
	you   int
	rules world.Config
	take  func() protocol.Input
	send  func(protocol.Input)

	ship    predict.Predictor[world.Motion, protocol.Input]
	others  predict.Buffer[scene]
	wind    float64     // as of the latest snapshot,
	bumpers []world.Vec // like these
	heardMs int64

	step     int            // the latest that was predicted
	sent     protocol.Input // the latest
	changed  int            // the step of the latest change
	gap      int            // the steps between changes that the server's limit allows
	blended  []Body
	taken    map[int]int // the step at which the ship touched an orb, by the orb's ID
	pictured []Body
}

// New returns the game that welcome begins. take returns what the controls say, with
// any tap since the last call, and send sends the server a message.
func New(welcome protocol.Welcome, take func() protocol.Input, send func(protocol.Input)) *Game {
	const fastest = 1.06 * protocol.StepHz // a prediction that catches up runs 5% fast
	g := &Game{
		you: welcome.You, rules: world.Config{Width: welcome.Width, Height: welcome.Height, Gravity: welcome.Gravity},
		take: take, send: send, gap: int(math.Ceil(fastest / float64(welcome.InputRate))), taken: map[int]int{},
	}
	g.ship = predict.Predictor[world.Motion, protocol.Input]{Hz: protocol.StepHz, Step: g.fly, Mix: mixMotion}
	g.others = predict.Buffer[scene]{Hz: protocol.StepHz, Mix: g.mixScenes}
	return g
}

// Receive takes a snapshot that arrived at now.
func (g *Game) Receive(now time.Duration, shot protocol.Snapshot) {
	seen := sceneOf(shot)
	g.others.Add(now, uint64(shot.Step), seen)
	g.wind, g.bumpers = float64(shot.Wind), seen.appendBumpers(g.bumpers[:0])
	sentMs, step := shot.Heard[0], shot.Heard[1]
	if sentMs == 0 {
		return
	}
	if sentMs != g.heardMs {
		g.heardMs = sentMs
		g.ship.Heard(time.Duration(sentMs)*time.Millisecond, uint64(step))
	}
	g.ship.Correct(uint64(shot.Step), shot.Ship.Motion())
}

// Frame sends the input that is due at now, and returns what to draw, which is valid
// until the next call. ok is false until the server has answered a first input.
func (g *Game) Frame(now time.Duration) (picture Picture, ok bool) {
	ship, ok := g.ship.Advance(now, func(step uint64) protocol.Input { return g.input(now, int(step)) })
	if quiet := now - time.Duration(g.sent.SentMs)*time.Millisecond; g.sent.SentMs == 0 || quiet >= max(repeatTime, 2*time.Duration(g.gap)*stepTime) {
		g.post(now, g.held())
	}
	if !ok {
		return Picture{}, false
	}
	others, _ := g.others.At(now)
	return g.compose(ship, others), true
}

// input reads the controls for a step, and tells the server if they have changed.
func (g *Game) input(now time.Duration, step int) protocol.Input {
	g.step = step
	if step >= g.changed && step < g.changed+g.gap {
		return g.held()
	}
	in := g.take()
	if in != g.held() {
		g.changed = step
		g.post(now, in)
	}
	return in
}

// held is the input that the server goes on with while it hears no other.
func (g *Game) held() protocol.Input { return protocol.Input{X: g.sent.X, Y: g.sent.Y} }

func (g *Game) post(now time.Duration, in protocol.Input) {
	in.Step, in.SentMs = g.step, max(now.Milliseconds(), 1)
	g.sent = in
	g.send(in)
}

func (g *Game) fly(m world.Motion, in protocol.Input) world.Motion {
	return g.rules.Fly(m, world.Vec{X: in.X, Y: in.Y}, in.Dash, g.wind, g.bumpers, stepTime)
}

func mixMotion(from, to world.Motion, t float64) world.Motion {
	to.Pos, to.Velocity = from.Pos.Towards(to.Pos, t), from.Velocity.Towards(to.Velocity, t)
	return to
}
