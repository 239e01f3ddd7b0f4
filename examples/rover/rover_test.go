package rover

import (
	"encoding/json"
	"iter"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/rewind"
	"github.com/tactus/tactus/tactustest"
)

// Under js/wasm the runtime parks a goroutine of its own in handleEvent.
func TestMain(m *testing.M) { testkit.Main(m) }

type rig struct {
	*tactustest.App
	*game.Session[State, Surface]
	heard []cues.Event
}

func start(t *testing.T, cfg app.Config) *rig {
	t.Helper()
	r := &rig{App: tactustest.Start(t, cfg)}
	r.Session = app.Require(r.App, Game)
	app.Require(r.App, cues.Plugin).OnCue(func(e cues.Event) { r.heard = append(r.heard, e) })
	return r
}

// State settles which of the embedded types' methods is meant.
func (r *rig) State() State { return r.Session.State() }

func (r *rig) edit(change func(*State)) {
	s := r.State()
	change(&s)
	r.SetState(s)
}

// onEmptyField is driving, with nothing to hit or collect.
func onEmptyField(t *testing.T) *rig {
	t.Helper()
	r := start(t, Config(nil))
	r.edit(func(s *State) {
		s.Screen, s.rocks, s.Crystals, s.nextMeteor = Driving, [5]rock{}, [4]Crystal{}, math.MaxInt32
	})
	return r
}

func (r *rig) setKey(key input.Key, down bool) {
	if down {
		r.Input.KeyDown(key)
	} else {
		r.Input.KeyUp(key)
	}
}

// steer sets the keys to chase the nearest crystal, blind to rocks and meteors.
func (r *rig) steer() {
	s, way := r.State(), Vec{Width, Width}
	for _, c := range s.Crystals {
		if c.Worth > 0 && s.Position.to(c.At) < way.length() {
			way = c.At.minus(s.Position)
		}
	}
	aside, ahead := way.unit().dot(s.Facing.right()), way.unit().dot(s.Facing)
	r.setKey(input.ArrowLeft, aside < -0.3)
	r.setKey(input.ArrowRight, aside > 0.3 || (ahead < 0 && aside >= -0.3))
	r.setKey(input.ArrowUp, ahead > 0.7)
}

func TestSamePathAtAnyFrameRate(t *testing.T) {
	path := func(deltas iter.Seq[time.Duration]) (states []State) {
		r := start(t, Config(nil))
		r.Input.KeyDown(input.Space)
		for range 120 {
			r.steer()
			r.Script(deltas, time.Second/6)
			states = append(states, r.State())
			states[len(states)-1].sprite = nil
		}
		return states
	}
	want := path(tactustest.Constant(60))
	require.Greater(t, want[119].Collected, 5)
	require.NotZero(t, want[119].scars[0], "meteors have fallen")
	for name, deltas := range map[string]iter.Seq[time.Duration]{
		"30 fps":  tactustest.Constant(30),
		"144 fps": tactustest.Constant(144),
		"jitter":  tactustest.Jitter(tactustest.Constant(60), 6*time.Millisecond, 1),
		"stutter": tactustest.Repeat(time.Millisecond, 45*time.Millisecond, 7*time.Millisecond),
	} {
		for i, got := range path(deltas) {
			require.Equal(t, want[i], got, "%s, leg %d", name, i)
		}
	}
}

func TestTitleWaitsForAKey(t *testing.T) {
	r := start(t, Config(nil))
	r.Advance(time.Second)
	assert.Equal(t, Title, r.State().Screen)
	assert.InDelta(t, fullTank, r.State().Fuel, 0)
	r.Press(input.ArrowUp)
	assert.Equal(t, Driving, r.State().Screen)
}

func TestThrustMovesAndBurnsAndDragSlows(t *testing.T) {
	for _, key := range []input.Key{input.ArrowUp, input.KeyW} {
		r, idle := onEmptyField(t), onEmptyField(t)
		r.Hold(500*time.Millisecond, key)
		idle.Hold(500 * time.Millisecond)
		assert.Less(t, r.State().Position.Y, idle.State().Position.Y-25)
		assert.InDelta(t, thrustBurn/2, idle.State().Fuel-r.State().Fuel, 1e-9)
		assert.Equal(t, []cues.Event{{Kind: cues.Loop, Name: cueEngine}, {Kind: cues.Stop, Name: cueEngine}}, r.heard)

		speed := r.State().Velocity.length()
		r.Advance(time.Second)
		assert.InEpsilon(t, speed*math.Exp(-drag), r.State().Velocity.length(), 0.02)
	}
}

func TestKeysTurnAndReverse(t *testing.T) {
	for key, sign := range map[input.Key]float64{input.ArrowLeft: -1, input.KeyA: -1, input.ArrowRight: 1, input.KeyD: 1} {
		r := onEmptyField(t)
		r.Hold(400*time.Millisecond, key)
		assert.Greater(t, sign*r.State().Facing.X, 0.9, key)
	}
	r := onEmptyField(t)
	r.Hold(300*time.Millisecond, input.KeyS)
	assert.Positive(t, r.State().Velocity.Y)
}

func TestCrystalsChainUntilTheChainRunsOut(t *testing.T) {
	r := onEmptyField(t)
	collect := func() int {
		before := r.State().Score
		r.edit(func(s *State) { s.Fuel, s.Crystals[0] = 50, Crystal{At: s.Position, Worth: crystalWorth} })
		r.Frames(1)
		assert.InDelta(t, 53, r.State().Fuel, 0.1)
		return r.State().Score - before
	}
	for _, points := range []int{10, 20, 30, 40, 50, 50} {
		assert.Equal(t, points, collect())
	}
	assert.Equal(t, cues.Event{Kind: cues.Play, Name: "collect-2"}, r.heard[1])
	r.Advance(3 * time.Second)
	assert.Equal(t, 10, collect())
}

func TestRockBouncesAndSpillsFuelOnce(t *testing.T) {
	r := onEmptyField(t)
	r.edit(func(s *State) {
		s.rocks[0], s.Velocity = rock{s.Position.plus(Vec{40, 0}), 20}, Vec{200, 0}
		s.Chain, s.chainLeft = 3, chainSteps
	})
	r.Advance(200 * time.Millisecond)
	assert.Negative(t, r.State().Velocity.X)
	assert.Zero(t, r.State().Chain)
	r.edit(func(s *State) { s.Velocity = Vec{400, 0} })
	r.Advance(200 * time.Millisecond)
	assert.InDelta(t, fullTank-crashCost, r.State().Fuel, 0.5)
}

func TestMeteorHurtsOrLeavesGold(t *testing.T) {
	r := onEmptyField(t)
	r.edit(func(s *State) { s.meteors[0] = meteor{s.Position, 1} })
	r.Frames(1)
	assert.InDelta(t, fullTank-blastCost, r.State().Fuel, 0.1)
	assert.Zero(t, r.State().Crystals[goldSlot])

	r.edit(func(s *State) { s.meteors[0] = meteor{Vec{100, 100}, 1} })
	r.Frames(1)
	assert.Equal(t, Crystal{Vec{100, 100}, goldWorth}, r.State().Crystals[goldSlot])
}

func TestPauseFreezesTheGameAndLetsTheLoopIdle(t *testing.T) {
	for _, key := range []input.Key{input.KeyP, input.Escape} {
		r := onEmptyField(t)
		r.Input.KeyDown(input.ArrowUp)
		r.Frames(10)
		r.Press(key)
		paused := r.State()
		assert.Equal(t, cues.Event{Kind: cues.Stop, Name: cueEngine}, r.heard[len(r.heard)-1])
		r.Input.KeyUp(input.ArrowUp)
		r.Display(60).Run(3 * time.Second)
		assert.True(t, r.Time.Snapshot().Idle)
		assert.Equal(t, paused, r.State())
		r.Press(key)
		assert.Greater(t, r.State().Steps, paused.Steps)
	}
}

func TestARunLastsAboutAMinuteAndStartsAgain(t *testing.T) {
	r := start(t, Config(nil))
	r.Press(input.Enter)
	for r.State().Screen == Driving {
		r.steer()
		r.Frames(6)
		s := r.State()
		require.Less(t, s.Steps, 120*hz)
		require.True(t, s.Position.X > 0 && s.Position.X < Width && s.Position.Y > fieldTop && s.Position.Y < Height)
	}
	last := r.State()
	assert.Greater(t, last.Steps, 30*hz)
	assert.Zero(t, last.Fuel)
	assert.Contains(t, r.heard, cues.Event{Kind: cues.Play, Name: cueOver})

	r.Press(input.Space)
	assert.Equal(t, Over, r.State().Screen, "too soon to be meant")
	r.Advance(time.Second)
	r.Press(input.Space)
	next := r.State()
	assert.Equal(t, Driving, next.Screen)
	assert.Equal(t, []int{0, last.Score}, []int{next.Score, next.Best})
	assert.NotEqual(t, last.rocks, next.rocks)
}

func TestMMutes(t *testing.T) {
	r := start(t, Config(nil))
	r.Press(input.KeyM)
	r.Press(input.KeyM)
	assert.Equal(t, []cues.Event{{Kind: cues.Mute}, {Kind: cues.Unmute}}, r.heard)
}

func TestToolsReadAndRefuel(t *testing.T) {
	r := onEmptyField(t)
	r.Advance(time.Second)
	tools := app.Require(r.App, game.Plugin)
	require.NoError(t, tools.Run("refuel"))
	assert.Contains(t, tools.Diagnostics(), game.Reading{Name: "fuel", Value: "100.0"})
}

func TestJSONIsOneLineOfTheState(t *testing.T) {
	r := start(t, Config(nil))
	r.Hold(time.Second, input.ArrowUp)
	line := r.State().JSON()
	assert.NotContains(t, line, "\n")
	var back State
	require.NoError(t, json.Unmarshal([]byte(line), &back))
	assert.Equal(t, r.State().Position, back.Position)
	assert.JSONEq(t, `{"error":"json: unsupported value: NaN"}`, State{Fuel: math.NaN()}.JSON())
}

func TestTheRulesAllocateNothing(t *testing.T) {
	cfg := Config(nil)
	cfg.Settings = append(cfg.Settings, History.Configure(func(c *rewind.Config) { c.Keep = time.Second }))
	r := tactustest.Start(t, cfg)
	r.Input.KeyDown(input.ArrowUp)
	r.Advance(3 * time.Second) // until the history is full
	assert.Zero(t, testing.AllocsPerRun(5, func() { r.Advance(2 * time.Second) }))
}
