// Package sumo is the duel's game: two pucks try to knock each other off a shrinking
// disc of ice. Holding the button braces a puck and winds it up, letting go dashes, and
// a press just before a hit parries it.
//
// The package knows of no network and no screen. Its rules use whole numbers only, so
// every machine computes the same match from the same input.
package sumo

import (
	"context"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
)

// Size is the side of the square that the game is drawn in, in logical pixels. It leaves
// room around the ice for a puck that falls off.
const Size = 864

// Screen shows the game.
type Screen interface {
	Draw(State, game.View)
}

// Plugin is the type of [Game] and [Solo].
type Plugin = *app.Def[*game.Session[State, Screen], game.Config[Screen]]

// Game is for two players. On one machine the left player has WASD and Space, and the right
// player the arrows and Enter. In a match, either set works.
var Game = define(2, func(_ State, f game.Frame) Intent { return intentOf(f.Player(1)) })

// Solo is the game for one player, against [Computer].
var Solo = define(1, func(s State, _ game.Frame) Intent { return Computer(s, 1) })

func define(players int, rival func(State, game.Frame) Intent) Plugin {
	return game.Define("sumo", game.Game[State, Screen]{
		Width: Size, Height: Size, Hz: 60, Players: players,
		Initialize: func(ctx context.Context, setup game.Setup) (State, error) {
			setup.GiveKeys(players-1, input.ArrowLeft, input.ArrowRight, input.ArrowUp, input.ArrowDown, input.Enter)
			return initialize(ctx, setup)
		},
		Update: func(s State, f game.Frame) State {
			s.step([2]Intent{intentOf(f.Player(0)), rival(s, f)}, f.Cues.Play)
			return s
		},
		Render: func(s State, view game.View, screen Screen) { screen.Draw(s, view) },
	})
}

func initialize(ctx context.Context, setup game.Setup) (State, error) {
	setup.Input.BindStick("move",
		input.Stick{Left: input.KeyA, Right: input.KeyD, Up: input.KeyW, Down: input.KeyS},
		input.Stick{Left: input.ArrowLeft, Right: input.ArrowRight, Up: input.ArrowUp, Down: input.ArrowDown},
		input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
	setup.Input.Bind("dash", input.Space, input.Enter, input.GamepadSouth)

	tone := func(name string, wave cues.Wave, from, to float64, ms int) cues.Sound {
		return cues.Sound{Name: name, Tone: cues.Tone{Wave: wave, Frequency: from, Sweep: to, Duration: time.Duration(ms) * time.Millisecond, Gain: 0.15}}
	}
	return newMatch(setup.Seed), setup.Cues.Define(ctx,
		tone("go", cues.Triangle, 660, 880, 160),
		tone("dash", cues.Noise, 2400, 500, 140),
		tone("hit", cues.Square, 170, 60, 110),
		tone("parry", cues.Triangle, 1400, 2100, 180),
		tone("star", cues.Sine, 700, 1500, 220),
		tone("fall", cues.Sine, 620, 70, 600),
	)
}

// intentOf scales the stick by a power of two, which is exact on every machine.
func intentOf(p game.Player) Intent {
	move := p.Vector("move")
	return Intent{Move: Vec{int64(move.X * Pixel), int64(move.Y * Pixel)}, Hold: p.Held("dash") || p.Pressed("dash")}
}
