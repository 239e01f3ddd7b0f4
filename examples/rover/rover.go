// Package rover is a small game that runs unchanged in a test and on every host.
//
// Seen from above, a rover turns, thrusts and drifts after crystals until its
// fuel runs out. Crystals collected in quick succession form a chain that
// multiplies their worth. Rocks and meteors spill fuel and break the chain, but
// a meteor that misses leaves gold.
//
// A host's main implements [Surface] and runs [Config]. The rules are a 120 Hz
// fixed step that depends on nothing but the input, so a recording plays back to
// the very same [State].
package rover

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

// The logical size.
const (
	Width  = 640
	Height = 360
)

// The actions that are held, for a host that has to guess how long a key is down.
// The others ("pause", "start", "mute") only need a press.
const (
	Thrust = "thrust"
	Brake  = "brake"
	Left   = "left"
	Right  = "right"
	Rewind = "rewind"
)

//go:embed rover.png
var files embed.FS

// Game is the rover's definition. app.Require of it gives the session.
var Game = game.Define("rover", game.Game[State, Surface]{
	Width: Width, Height: Height, Hz: hz,
	Initialize: initialize,
	Update:     update,
	Render:     render,
	AtRest:     atRest,
	Diagnostics: []game.Diagnostic[State]{
		{Name: "screen", Read: func(s State) string { return string(s.Screen) }},
		{Name: "position", Read: func(s State) string { return fmt.Sprintf("%.0f, %.0f", s.Position.X, s.Position.Y) }},
		{Name: "speed", Read: func(s State) string { return fmt.Sprintf("%.0f", s.Velocity.length()) }},
		{Name: "fuel", Read: func(s State) string { return fmt.Sprintf("%.1f", s.Fuel) }},
		{Name: "score", Read: func(s State) string { return fmt.Sprint(s.Score) }},
	},
	Commands: []game.Command[State]{
		{Name: "refuel", Run: func(s State, _ []string) (State, error) {
			s.Fuel = fullTank
			return s, nil
		}},
	},
}, replay.Plugin)

// Config returns an app that plays the rover on surface, which is nil in a test
// or a replay. Pass it through replay.Record to record the run. Safe from
// any goroutine.
func Config(surface Surface) app.Config {
	return app.Config{
		Plugins: []app.Plugin{Game, shellPlugin},
		Settings: []app.Setting{
			assets.Plugin.Configure(func(c *assets.Config) { c.FS = files }),
			shellPlugin.Configure(func(c *shellConfig) { c.Surface = surface }),
		},
	}
}

func defaultKeys() input.Bindings {
	return input.Bindings{
		Thrust:  {input.ArrowUp, input.KeyW, input.GamepadSouth, input.GamepadRightTrigger},
		Brake:   {input.ArrowDown, input.KeyS, input.GamepadEast, input.GamepadLeftTrigger},
		Left:    {input.ArrowLeft, input.KeyA, input.GamepadLeft},
		Right:   {input.ArrowRight, input.KeyD, input.GamepadRight},
		"pause": {input.KeyP, input.Escape, input.GamepadSelect},
		"start": {input.Space, input.Enter, input.KeyR, input.GamepadStart},
		"mute":  {input.KeyM},
	}
}

func initialize(ctx context.Context, setup game.Setup) (State, error) {
	keys := defaultKeys()
	for _, action := range []string{Thrust, Brake, Left, Right, "pause", "start", "mute"} {
		setup.Input.Bind(action, keys[action]...)
	}
	setup.Input.BindAxis("steer", input.Axis{Analog: input.GamepadLeftX})

	s := State{dice: firstDice}.newRun()
	s.Screen, s.old = Title, oldRulesOf(setup.Input)
	err := errors.Join(setup.Assets.Load(ctx, assets.Image("rover.png", &s.sprite)), setup.Cues.Define(ctx, sounds()...))
	return s, err
}

const firstDice = 7

func update(s State, f game.Frame) State {
	in := controls{
		turn:   min(max(f.Value(Right)-f.Value(Left)+f.Value("steer"), -1), 1),
		thrust: f.Held(Thrust) || f.Pressed(Thrust), // a tap can be over within one frame
		brake:  f.Held(Brake),
		pause:  f.Pressed("pause"),
		start:  f.Pressed("start"),
		mute:   f.Pressed("mute"),
	}
	s.readPointer(f.Input, &in)
	if in.mute {
		f.Cues.SetMuted(!f.Cues.Muted())
	}
	s.step(in, f.Cues)
	s.muted = f.Cues.Muted()
	return s
}

const (
	cueStart    = "start"
	cueEngine   = "engine"
	cueCrash    = "crash"
	cueIncoming = "incoming"
	cueBlast    = "blast"
	cueLow      = "low-fuel"
	cueOver     = "over"
)

// cueCollect has a note for each link of a chain.
var cueCollect = [maxChain]string{"collect-1", "collect-2", "collect-3", "collect-4", "collect-5"}

func sounds() []cues.Sound {
	const ms = time.Millisecond
	all := []cues.Sound{
		{Name: cueStart, Tone: cues.Tone{Wave: cues.Triangle, Frequency: 260, Sweep: 780, Duration: 250 * ms}},
		{Name: cueEngine, Tone: cues.Tone{Wave: cues.Noise, Frequency: 240, Gain: 0.04, Duration: 2000 * ms}},
		{Name: cueCrash, Tone: cues.Tone{Wave: cues.Noise, Frequency: 1800, Sweep: 300, Gain: 0.2, Duration: 180 * ms}},
		{Name: cueIncoming, Tone: cues.Tone{Frequency: 1400, Sweep: 500, Gain: 0.04, Duration: meteorSteps * time.Second / hz}},
		{Name: cueBlast, Tone: cues.Tone{Wave: cues.Noise, Frequency: 900, Sweep: 60, Duration: 500 * ms}},
		{Name: cueLow, Tone: cues.Tone{Wave: cues.Square, Frequency: 330, Gain: 0.05, Duration: 90 * ms}},
		{Name: cueOver, Tone: cues.Tone{Wave: cues.Triangle, Frequency: 440, Sweep: 80, Duration: 900 * ms}},
	}
	for i, pitch := range [maxChain]float64{523, 659, 784, 1047, 1319} {
		tone := cues.Tone{Wave: cues.Triangle, Frequency: pitch, Sweep: pitch * 1.06, Duration: 160 * ms}
		all = append(all, cues.Sound{Name: cueCollect[i], Tone: tone})
	}
	return all
}
