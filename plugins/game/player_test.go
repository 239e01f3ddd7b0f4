package game_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
)

type seat struct {
	Presses, Releases int
	Held              bool
	Turn              float64
	Move, Aim         input.Vector
}

var couch = game.Game[[3]seat, any]{
	Hz: 60, Players: 3, Width: 100, Height: 100,
	Initialize: func(_ context.Context, setup game.Setup) ([3]seat, error) {
		setup.Input.Bind("fire", input.Space, input.Enter, input.GamepadSouth)
		setup.Input.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD}, input.Axis{Negative: input.ArrowLeft, Positive: input.ArrowRight})
		setup.Input.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
		setup.BindPointer("aim")
		setup.GiveKeys(1, input.Enter, input.ArrowLeft, input.ArrowRight)
		return [3]seat{}, nil
	},
	Update: func(seats [3]seat, f game.Frame) [3]seat {
		for n := range seats {
			s, p := &seats[n], f.Player(n)
			if p.Pressed("fire") && p.Present() {
				s.Presses++
			}
			if p.Released("fire") {
				s.Releases++
			}
			s.Held, s.Turn, s.Move, s.Aim = p.Held("fire"), p.Value("turn"), p.Vector("move"), p.Vector("aim")
		}
		return seats
	},
}

func TestEachPlayerHasAPartOfTheKeyboard(t *testing.T) {
	a, session := play(t, couch)
	a.Input.KeyDown(input.Space)
	a.Input.KeyDown(input.KeyA)
	a.Input.KeyDown(input.ArrowRight)
	a.Frames(1)
	a.Press(input.Enter) // while the other player holds the same action
	assert.Equal(t, [3]seat{{Presses: 1, Held: true, Turn: -1}, {Presses: 1, Releases: 1, Turn: 1}}, session.State())

	a.Input.Bind("fire", input.Enter)
	a.Frames(1)
	assert.Equal(t, seat{Presses: 1, Releases: 1, Turn: -1}, session.State()[0], "a key that is unbound is released")
}

func TestEachPlayerHasThePadOfTheirIndex(t *testing.T) {
	a, session := play(t, couch)
	for _, pad := range []int{0, 2, 3} {
		a.Input.KeyDown(input.GamepadSouth.OnPad(pad))
	}
	a.Input.KeyUp(input.GamepadSouth.OnPad(2))
	require.NoError(t, a.Input.Analog(input.GamepadLeftX.OnPad(1), 1))
	require.NoError(t, a.Input.Analog(input.GamepadLeftY.OnPad(2), -1))
	a.Frames(1)
	assert.Equal(t, [3]seat{{Presses: 1, Held: true}, {Move: input.Vector{X: 1}}, {Presses: 1, Releases: 1, Move: input.Vector{Y: -1}}}, session.State())
}

func TestThePointerIsTheFirstPlayersAction(t *testing.T) {
	a, session := play(t, couch)
	require.NoError(t, a.Input.Resize(200, 200, 1))
	require.NoError(t, a.Input.PointerMove(input.Contact{X: 50, Y: 120}))
	a.Frames(1)
	assert.Equal(t, [3]seat{{Aim: input.Vector{X: 25, Y: 60}}}, session.State())
}

func TestAPlayersActionRepeatsAndObeysLayers(t *testing.T) {
	a, session := play(t, couch)
	a.Input.Action("fire").AutoRepeat(200*time.Millisecond, 100*time.Millisecond)
	a.Input.KeyDown(input.Enter)
	a.Frames(28)
	assert.Equal(t, 4, session.State()[1].Presses)
	a.Input.NewLayer("chat", input.Modal())
	a.Press(input.Space)
	assert.Equal(t, [3]seat{1: {Presses: 4, Releases: 1}}, session.State())
}

func TestPlayersAllocateNothing(t *testing.T) {
	a, _ := play(t, couch)
	a.Press(input.Enter)
	assert.Zero(t, testing.AllocsPerRun(100, func() { a.Press(input.Enter) }))
}

func TestAGameWithoutPlayersHasOne(t *testing.T) {
	r := start(t, counter{Update: func(s tally, f game.Frame) tally {
		if f.Player(int(f.Number) - 1).Pressed("fire") {
			s.Presses++
		}
		return s
	}})
	r.Press(input.Space)
	assert.Equal(t, 1, r.session.State().Presses)
	assert.ErrorContains(t, r.takeFailures(), "Player(1) in a game whose Players is 0")
}
