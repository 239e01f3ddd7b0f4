package world

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const stepTime, forceTime = time.Second / 60, time.Second / 25

// empty returns a world with no gravity and nothing in it.
func empty() *World {
	cfg := Defaults()
	cfg.Gravity, cfg.Orbs, cfg.Bumpers = 0, 0, 0
	return New(cfg, 1)
}

func (w *World) playerAt(x, y float64) *Body {
	p := w.AddPlayer()
	p.Pos = Vec{x, y}
	return p
}

func (w *World) run(steps int) {
	for range steps {
		w.Step(stepTime)
	}
}

// play steers and dashes at random, with forces at about 25 Hz.
func (w *World) play(random *rand.Rand, steps int) {
	for i := range steps {
		p := w.players[random.IntN(len(w.players))]
		p.Steer = Vec{random.Float64()*2 - 1, random.Float64()*2 - 1}
		p.Dash()
		if i%12 < 5 {
			w.ApplyForces(forceTime)
		}
		w.Step(stepTime)
	}
}

func TestGravityComesFromTheConfig(t *testing.T) {
	for gravity, want := range map[float64]float64{500: 1400 - 22, 0: 700, -500: 22} {
		w := empty()
		w.cfg.Gravity = gravity
		p := w.playerAt(700, 700)
		w.run(900)
		assert.InDelta(t, want, p.Pos.Y, 1, "gravity %v", gravity)
	}
}

func TestSteeringDiagonallyIsNoFaster(t *testing.T) {
	w := empty()
	straight, diagonal := w.playerAt(100, 100), w.playerAt(100, 600)
	straight.Steer, diagonal.Steer = Vec{1, 0}, Vec{1, 1}
	w.run(30)
	assert.Positive(t, straight.Velocity.X)
	assert.InDelta(t, straight.Velocity.length(), diagonal.Velocity.length(), 1e-9)
}

func TestAnOrbScoresOnceAndComesBackAsAnother(t *testing.T) {
	w := empty()
	orb := w.add(Orb)
	id, p := orb.ID, w.playerAt(orb.Pos.X+20, orb.Pos.Y)
	w.run(5)
	assert.Equal(t, 1, p.Score)
	assert.NotEqual(t, id, orb.ID)
}

func TestABumperKicksAPlayerAway(t *testing.T) {
	w := empty()
	w.add(Bumper).Pos = Vec{500, 500}
	p := w.playerAt(570, 500)
	w.run(1)
	assert.Equal(t, Vec{578, 500}, p.Pos)
	assert.Equal(t, Vec{bumperKick, 0}, p.Velocity)
}

func TestPlayersCollideAcrossACellBorder(t *testing.T) {
	w := empty()
	mover, other := w.playerAt(180, 500), w.playerAt(226, 500)
	mover.Velocity = Vec{300, 0}
	w.run(2)
	assert.InDelta(t, 0, mover.Velocity.X, 1e-9)
	assert.Greater(t, other.Velocity.X, 250.0)
}

func TestPlayersOnOneSpotComeApart(t *testing.T) {
	w := empty()
	a, b := w.playerAt(500, 500), w.playerAt(500, 500)
	w.run(1)
	assert.InDelta(t, 2*Player.Radius(), a.Pos.sub(b.Pos).length(), 1e-9)
}

func TestADashStealsOnePoint(t *testing.T) {
	w := empty()
	attacker, victim := w.playerAt(500, 500), w.playerAt(540, 500)
	attacker.Steer, victim.Score = Vec{1, 0}, 3
	attacker.Dash()
	w.run(60)
	assert.Equal(t, []int{1, 2}, []int{attacker.Score, victim.Score})
}

func TestADashPushesAlikeAtAnyRateAndThenCoolsDown(t *testing.T) {
	for _, dt := range []time.Duration{forceTime, stepTime, time.Second} {
		w := empty()
		p := w.playerAt(500, 500)
		p.Steer = Vec{1, 0}
		p.Dash()
		pushed := 0.0
		for p.IsDashing() {
			pushed += p.Push.spend(dt).X
		}
		assert.InDelta(t, dashPush*dashTime.Seconds(), pushed, 1e-6)

		p.Dash()
		assert.False(t, p.IsDashing())
		w.run(91)
		p.Dash()
		assert.True(t, p.IsDashing())
	}
}

func TestAGustPushesForAWhile(t *testing.T) {
	w := empty()
	p := w.playerAt(500, 500)
	blowing := 0
	for range 15 * 25 {
		if w.ApplyForces(forceTime); w.Wind() != 0 {
			blowing++
		}
	}
	assert.Equal(t, 3*25, blowing)
	assert.InDelta(t, gustPush*gustTime.Seconds(), math.Abs(p.Velocity.X), 1e-6)
}

func TestTheGridFindsWhatLookingAtEverythingFinds(t *testing.T) {
	for _, cellSize := range []float64{10, 77, 200, 5000} {
		cfg := Defaults()
		cfg.CellSize = cellSize
		w, random := New(cfg, 7), rand.New(rand.NewPCG(1, 2))
		for range 16 {
			w.AddPlayer()
		}
		w.RemovePlayer(w.players[3])
		for range 20 {
			w.play(random, 30)
			for _, p := range w.players {
				var want []int
				for _, b := range w.bodies {
					if b.Pos.sub(p.Pos).length() <= cfg.Sight {
						want = append(want, b.ID)
					}
				}
				var got []int
				for _, b := range w.SeenBy(p) {
					got = append(got, b.ID)
				}
				require.ElementsMatch(t, want, got, "cell size %v", cellSize)
			}
		}
	}
}

func TestACrowdStaysInsideTheSmallestWorld(t *testing.T) {
	w := New(Config{Width: 400, Height: 400, Gravity: 5000, CellSize: 50, Sight: 100, Orbs: 50, Bumpers: 100}, 3)
	for range 64 {
		w.AddPlayer()
	}
	w.play(rand.New(rand.NewPCG(1, 2)), 100)
	for _, p := range w.players {
		assert.InDelta(t, 200, p.Pos.X, 200-Player.Radius())
		assert.InDelta(t, 200, p.Pos.Y, 200-Player.Radius())
	}
}

func TestTheSameSeedGivesTheSameWorld(t *testing.T) {
	play := func(seed uint64) Vec {
		w := New(Defaults(), seed)
		p := w.AddPlayer()
		w.play(rand.New(rand.NewPCG(1, 2)), 1000)
		return p.Pos
	}
	assert.Equal(t, play(5), play(5))
	assert.NotEqual(t, play(5), play(6))
}

func TestFlyIsWhatAStepDoesToALonePlayer(t *testing.T) {
	cfg := Defaults()
	cfg.Orbs, cfg.Bumpers = 0, 1
	cfg.Width, cfg.Height = 400, 400
	w, random := New(cfg, 1), rand.New(rand.NewPCG(1, 2))
	bumpers, p := []Vec{w.bodies[0].Pos}, w.AddPlayer()
	for range 5000 {
		p.Steer = Vec{random.Float64()*2 - 1, random.Float64()*2 - 1}
		want := cfg.Fly(p.Motion, p.Steer, true, 0, bumpers, stepTime)
		p.Dash()
		w.Step(stepTime)
		require.Equal(t, want, p.Motion)
	}
}
