package input_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func start(t *testing.T, settings ...app.Setting) (*tactustest.App, *input.Input) {
	t.Helper()
	a := tactustest.Start(t, app.Config{Settings: settings})
	return a, a.Input
}

func onDemand() app.Setting {
	return timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 })
}

type state struct {
	presses, releases int
	held              bool
}

var (
	pressed  = state{presses: 1, held: true}
	held     = state{held: true}
	released = state{releases: 1}
	quiet    = state{}
)

// next runs a frame, and returns the action's state in it.
func next(a *tactustest.App, action *input.Action) state {
	a.Time.Step(10)
	return state{action.Presses(), action.Releases(), action.Held()}
}

func TestTwoPressesBetweenFramesAreBothCounted(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	for range 2 {
		in.KeyDown(input.Space)
		in.KeyUp(input.Space)
	}
	assert.False(t, jump.Pressed(), "events wait for the frame")
	assert.Equal(t, state{presses: 2, releases: 2}, next(a, jump))
	assert.True(t, jump.Pressed())
	assert.True(t, jump.Released())
	assert.Equal(t, quiet, next(a, jump))
}

func TestAnActionIsHeldWhileAnyOfItsKeysIsDown(t *testing.T) {
	a, in := start(t)
	up := in.Bind("up", input.KeyW, input.ArrowUp)
	in.KeyDown(input.KeyW)
	assert.Equal(t, pressed, next(a, up))
	in.KeyDown(input.ArrowUp)
	assert.Equal(t, held, next(a, up))
	assert.InDelta(t, 1, up.Value(), 0)
	in.KeyUp(input.KeyW)
	assert.Equal(t, held, next(a, up))
	in.KeyUp(input.ArrowUp)
	assert.Equal(t, released, next(a, up))
	assert.Zero(t, up.Value())
}

func TestAKeyDrivesSeveralActionsAndAnyCodeWillDo(t *testing.T) {
	a, in := start(t)
	jump, confirm := in.Bind("jump", "Pedal", "Pedal"), in.Bind("confirm", input.Enter, "Pedal")
	in.KeyDown("Pedal")
	assert.Equal(t, pressed, next(a, jump))
	assert.True(t, confirm.Pressed())
	assert.Equal(t, []string{"jump", "confirm"}, in.ActionsOf("Pedal"))
	assert.Equal(t, []*input.Action{jump, confirm}, in.Actions())
	assert.Equal(t, []input.Key{"Pedal"}, jump.Keys())
	assert.Equal(t, "jump", jump.Name())
}

func TestEveryPhaseSeesTheSameEdge(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	var seen []bool
	for phase := timeplugin.Input; phase <= timeplugin.Render; phase++ {
		a.Time.OnFrame(phase, func(timeplugin.Frame) {
			seen = append(seen, jump.Pressed() && jump.Held())
			in.KeyUp(input.Space) // waits for the next frame
		})
	}
	in.KeyDown(input.Space)
	a.Time.Step(10)
	assert.Equal(t, []bool{true, true, true, true, true, true}, seen)
}

func TestAutoRepeatIsNoPressAndHeldForSumsRealDeltas(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	a.Time.SetScale(0)
	in.KeyDown(input.Space)
	assert.Equal(t, pressed, next(a, jump))
	in.KeyDown(input.Space)
	assert.Equal(t, held, next(a, jump))
	a.Time.Step(10)
	a.Time.Step(10)
	assert.Equal(t, 30*time.Millisecond, jump.HeldFor())
	in.KeyUp(input.Space)
	a.Time.Step(10)
	assert.Zero(t, jump.HeldFor())
}

func TestTheDeadZoneIsRescaledToReachOne(t *testing.T) {
	a, in := start(t)
	actions := []*input.Action{
		in.Bind("plain", input.GamepadLeftX),
		in.BindAxis("axis", input.Axis{Analog: input.GamepadLeftX}),
		in.BindStick("stick", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY}),
	}
	for position, want := range map[float64]float64{0.575: 0.5, -0.575: -0.5, 0.15: 0, -0.1: 0, 1: 1, -7: -1} {
		require.NoError(t, in.Analog(input.GamepadLeftX, position))
		a.Time.Step(10)
		for _, action := range actions {
			assert.InDelta(t, want, action.Vector().X, 1e-12, "%s at %v", action.Name(), position)
			assert.Equal(t, want != 0, action.Held())
		}
		assert.InDelta(t, want, actions[1].Value(), 1e-12)
		assert.InDelta(t, math.Abs(want), actions[2].Value(), 1e-12)
	}
}

func TestAStickHasARoundDeadZoneAndTurnsWithoutARelease(t *testing.T) {
	a, in := start(t)
	move := in.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
	tilt := func(x, y float64) {
		require.NoError(t, in.Analog(input.GamepadLeftX, x))
		require.NoError(t, in.Analog(input.GamepadLeftY, y))
	}
	tilt(0.12, 0.12)
	assert.Equal(t, pressed, next(a, move), "each axis is inside 0.15, but the stick is not")
	tilt(1, 0)
	tilt(0, 1)
	assert.Equal(t, held, next(a, move))
	assert.Equal(t, input.Vector{Y: 1}, move.Vector())
	tilt(0, 0)
	tilt(1, 0)
	assert.Equal(t, state{1, 1, true}, next(a, move), "a flick between two frames")
}

func TestKeysMakeAxesAndSticks(t *testing.T) {
	a, in := start(t)
	turn := in.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD}, input.Axis{Negative: input.ArrowLeft, Positive: input.ArrowRight})
	move := in.BindStick("move", input.Stick{Left: input.KeyA, Up: input.KeyW}, input.Stick{Up: input.ArrowUp})
	in.KeyDown(input.KeyA)
	in.KeyDown(input.ArrowLeft)
	in.KeyDown(input.ArrowUp)
	a.Time.Step(10)
	assert.InDelta(t, -1, turn.Value(), 0)
	assert.InDelta(t, -math.Sqrt2/2, move.Vector().X, 1e-12)
	assert.InDelta(t, -math.Sqrt2/2, move.Vector().Y, 1e-12)

	in.KeyUp(input.ArrowLeft)
	for _, opposite := range []input.Key{input.KeyD, input.ArrowRight} {
		in.KeyDown(opposite)
		assert.Equal(t, held, next(a, turn))
		assert.Zero(t, turn.Value())
		in.KeyUp(opposite)
	}
}

func TestLosingFocusPausingOrUnbindingReleasesOnce(t *testing.T) {
	for name, lose := range map[string]func(*tactustest.App){
		"focus":       func(a *tactustest.App) { a.Input.ReleaseAll() },
		"pause":       func(a *tactustest.App) { a.Lifecycle.Push(lifecycle.Background) },
		"brief pause": func(a *tactustest.App) { a.Lifecycle.Push("user"); a.Lifecycle.Pop("user") },
		"unbind":      func(a *tactustest.App) { a.Input.Unbind("jump") },
		"rebind":      func(a *tactustest.App) { a.Input.Bind("jump", input.KeyJ) },
		"all":         func(a *tactustest.App) { a.Input.ReleaseAll(); a.Lifecycle.Push("user"); a.Input.Unbind("jump") },
	} {
		t.Run(name, func(t *testing.T) {
			a, in := start(t)
			jump := in.Bind("jump", input.Space, input.GamepadRightTrigger)
			in.KeyDown(input.Space)
			require.NoError(t, in.Analog(input.GamepadRightTrigger, 0.8))
			a.Frames(3)
			lose(a)
			assert.Equal(t, released, next(a, jump))
			assert.Equal(t, quiet, next(a, jump))
			in.KeyUp(input.Space)
			assert.Equal(t, quiet, next(a, jump))
		})
	}
}

func TestAPauseReleasesOnlyWhatCameBeforeIt(t *testing.T) {
	a, in := start(t)
	before, during, after := in.Bind("before", input.KeyA), in.Bind("during", input.KeyB), in.Bind("after", input.KeyC)
	for _, ticksInThePause := range []bool{true, false} {
		in.KeyDown(input.KeyA)
		a.Lifecycle.Push("user")
		in.KeyDown(input.KeyB)
		if ticksInThePause {
			a.Time.Skip(time.Second)
		}
		a.Lifecycle.Pop("user")
		in.KeyDown(input.KeyC)
		assert.Equal(t, state{presses: 1, releases: 1}, next(a, before))
		assert.True(t, during.Held())
		assert.True(t, after.Held())
		in.ReleaseAll()
		a.Frames(1)
	}

	a.Lifecycle.Push("user")
	a.Lifecycle.Pop("user")
	in.KeyDown(input.KeyC)
	assert.Equal(t, pressed, next(a, after))
}

func TestRebindingKeepsTheActionAndWhatIsStillHeld(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space, input.KeyW)
	in.KeyDown(input.Space)
	a.Frames(1)
	assert.Same(t, jump, in.Bind("jump", input.KeyJ, input.Space))
	assert.Equal(t, held, next(a, jump))
	assert.False(t, in.IsBound(input.KeyW))
	assert.True(t, in.IsBound(input.KeyJ))
	assert.Empty(t, in.ActionsOf(input.KeyW))
	in.Unbind("never bound")
	assert.Len(t, in.Actions(), 1)
}

func TestAKeyThatWasDownWhenBoundCountsFromItsNextPress(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	in.OnEvent(func(e input.Event) { in.Bind("jump", e.Key) })
	in.KeyDown(input.KeyJ)
	assert.Equal(t, quiet, next(a, jump))
	in.KeyDown(input.KeyJ)
	assert.Equal(t, quiet, next(a, jump), "auto-repeat")
	in.KeyUp(input.KeyJ)
	in.KeyDown(input.KeyJ)
	assert.Equal(t, pressed, next(a, jump))
}

func TestEachEventAndAnUnbindWakeASleepingLoop(t *testing.T) {
	a, in := start(t, onDemand())
	jump := in.Bind("jump", input.Space)
	display := a.Display(60)
	display.Run(time.Second)
	in.KeyDown(input.Space)
	assert.InDelta(t, 60, display.Run(time.Second), 1)
	assert.True(t, jump.Held())
	in.Unbind("jump")
	assert.Equal(t, 1, display.Run(time.Second))
	assert.True(t, jump.Released())
}

func TestMisuseOfAViewNamesTheRemedy(t *testing.T) {
	_, in := start(t)
	_, other := start(t)
	jump := in.Bind("jump")
	assert.Same(t, jump, in.Action("jump"))
	assert.PanicsWithValue(t, `tactus: there is no action "jmup"; Bind it first, or use one of ["jump"]`, func() { in.Action("jmup") })
	assert.Panics(t, func() { other.Pressed(jump) })
	assert.Panics(t, func() { in.Pressed(nil) })
}
