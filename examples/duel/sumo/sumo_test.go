package sumo

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
	"github.com/tactus/tactus/tactustest"
)

var right, hold = Intent{Move: Vec{X: Pixel}}, Intent{Hold: true}

func (s *State) run(steps int, left, right Intent) {
	for range steps {
		s.step([2]Intent{left, right}, func(string) {})
	}
}

// faceOff returns a fight in which the left puck is wound up, and the right one is near the middle.
func faceOff() State {
	s := newMatch(1)
	s.run(readyTime, Intent{}, Intent{})
	s.Pucks[0].At, s.Pucks[1].At = Vec{X: -90 * Pixel}, Vec{X: 50 * Pixel}
	s.run(FullWindup, hold, Intent{})
	return s
}

func TestAFullDashKnocksAnIdlePuckOut(t *testing.T) {
	s := faceOff()
	s.run(80, Intent{}, Intent{})
	assert.Equal(t, [2]int{1, 0}, s.Score)
}

func TestABraceHoldsAndAParryThrowsBack(t *testing.T) {
	braced := faceOff()
	braced.run(20, hold, hold)
	braced.run(40, Intent{}, hold)
	assert.False(t, braced.Hit.Parried)
	assert.Less(t, braced.Pucks[1].At.X, int64(200*Pixel))

	parried := faceOff()
	parried.run(40, Intent{}, hold)
	assert.True(t, parried.Hit.Parried)
	assert.Less(t, parried.Pucks[0].At.X, int64(-120*Pixel))
	assert.Less(t, parried.Pucks[1].At.X, int64(100*Pixel))
}

func TestATapWhileTheWorldIsFrozenCounts(t *testing.T) {
	s := faceOff()
	s.Freeze = 3
	s.run(1, hold, hold)
	s.run(4, hold, Intent{})
	assert.Positive(t, s.Pucks[1].Dash)
}

func TestFallingTogetherScoresNothing(t *testing.T) {
	s := newMatch(1)
	s.run(readyTime+calmTime+FullIce/2/meltRate+FallTime+2, Intent{}, Intent{})
	assert.EqualValues(t, 2, s.Rounds)
	assert.Zero(t, s.Score)
}

func TestARematchTakesBothPlayers(t *testing.T) {
	s := newMatch(1)
	for s.Phase != Over {
		s.run(1, Intent{}, right)
	}
	assert.Equal(t, [2]int{Points, 0}, s.Score)
	s.run(2*RematchTime, hold, hold)
	assert.Zero(t, s.Rematch, "a button that is still down is no answer")

	s.run(1, Intent{}, Intent{})
	s.run(1, hold, Intent{})
	assert.Equal(t, Over, s.Phase)
	s.run(1, Intent{}, hold)
	assert.Equal(t, Ready, s.Phase)
	assert.Zero(t, s.Score)
}

func TestMatchesAreFairAndTakeAboutAMinute(t *testing.T) {
	const matches = 100
	steps, leftWins := 0, 0
	for seed := range uint64(matches) {
		s := newMatch(seed << 8)
		for ; s.Phase != Over; steps++ {
			s.run(1, Computer(s, 0), Computer(s, 1))
			require.Less(t, s.Rounds, uint64(30))
		}
		leftWins += s.Score[0] / Points
	}
	assert.InDelta(t, matches/2, leftWins, matches/6)
	assert.InDelta(t, 60, steps/matches/60, 25)
}

func TestTwoPlayOnOneKeyboard(t *testing.T) {
	a := tactustest.Start(t, tactus.Config{Plugins: []app.Plugin{Game}})
	a.Advance(2 * time.Second)
	a.Hold(300*time.Millisecond, input.KeyW, input.ArrowDown, input.Enter)
	pucks := app.Require(a, Game).State().Pucks
	assert.Negative(t, pucks[0].At.Y)
	assert.Zero(t, pucks[0].Dash)
	assert.Positive(t, pucks[1].At.Y)
	assert.Positive(t, pucks[1].Dash)
}

// A desync would go to OnError, which fails the test.
func TestTwoMachinesAgreeOverABadNetwork(t *testing.T) {
	network := netplay.NewNetwork(1, netplay.Link{Latency: 80 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.15, Burst: 3})
	online := netplay.For(Game)
	var machines [2]*tactustest.App
	for me := range machines {
		machines[me] = tactustest.Start(t, tactus.Config{Settings: []app.Setting{online.Configure(func(c *netplay.Config) {
			c.Me, c.Seed, c.Send = me, 7, network.Sender(me)
		})}, Plugins: []app.Plugin{online}})
		network.Listen(me, app.Require(machines[me], online).Receive)
	}
	stateOf := func(me int) State { return app.Require(machines[me], Game).State() }

	for frame := 0; stateOf(0).Phase != Over || stateOf(0).Steps < RematchTime; frame++ {
		require.Less(t, frame, 5*60*60, "the match does not end")
		network.Advance(time.Second / 60)
		for me, a := range machines {
			intent := Computer(stateOf(me), me)
			require.NoError(t, a.Input.Analog(input.GamepadLeftX, float64(intent.Move.X)/Pixel))
			require.NoError(t, a.Input.Analog(input.GamepadLeftY, float64(intent.Move.Y)/Pixel))
			if intent.Hold {
				a.Input.KeyDown(input.GamepadSouth)
			} else {
				a.Input.KeyUp(input.GamepadSouth)
			}
			a.Frames(1)
		}
	}
	assert.Equal(t, stateOf(0).Score, stateOf(1).Score)
	assert.Greater(t, app.Require(machines[0], online).Stats().Rollbacks, uint64(100))
}
