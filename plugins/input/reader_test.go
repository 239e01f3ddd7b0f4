package input_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

// stepping returns an app whose 60 Hz stepper calls step with an advanced reader.
func stepping(t *testing.T, step func(*input.Reader)) *tactustest.App {
	t.Helper()
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{fixedstep.Plugin}})
	reader := a.Input.NewReader()
	_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) {
		reader.Advance()
		step(reader)
	}})
	require.NoError(t, err)
	return a
}

func TestAStepperSlowerThanTheFramesSeesAPressOnce(t *testing.T) {
	var frame int
	var frameSaw, stepSaw []int
	a := stepping(t, func(r *input.Reader) {
		if r.Pressed(r.Action("jump")) {
			stepSaw = append(stepSaw, frame)
		}
	})
	jump := a.Input.Bind("jump", input.Space)
	a.Input.KeyDown(input.Space)
	for frame = 1; frame <= 12; frame++ {
		if a.Time.Step(1000.0 / 240); jump.Pressed() {
			frameSaw = append(frameSaw, frame)
		}
	}
	assert.Equal(t, []int{1}, frameSaw)
	assert.Equal(t, []int{4}, stepSaw)
}

func TestAStepperFasterThanTheFramesSeesAPressOnce(t *testing.T) {
	var saw []bool
	a := stepping(t, func(r *input.Reader) {
		jump := r.Action("jump")
		saw = append(saw, r.Pressed(jump))
		assert.True(t, r.Held(jump))
		assert.InDelta(t, 1, r.Value(jump), 0)
	})
	a.Input.Bind("jump", input.Space)
	a.Input.KeyDown(input.Space)
	a.Time.Step(1000.0 / 30)
	assert.Equal(t, []bool{true, false}, saw)
}

func TestAReaderSeesEachMovementOnceAtAnyFrameRate(t *testing.T) {
	for _, fps := range []float64{24, 60, 144, 1000} {
		var wheel, movement float64
		var samples, taps, releases int
		a := stepping(t, func(r *input.Reader) {
			wheel, movement = wheel+r.Wheel().Y, movement+r.Movement().X
			samples += len(slices.Collect(r.Samples()))
			taps += len(slices.Collect(r.Gestures()))
			releases += r.Releases(r.Action("fire"))
		})
		a.Input.Bind("fire", input.MouseLeft)
		for i := range 1500 {
			require.NoError(t, a.Input.Scroll(0, 2))
			require.NoError(t, a.Input.PointerDown(mouse(float64(i), 0), input.Primary))
			require.NoError(t, a.Input.PointerUp(mouse(float64(i), 0), input.Primary))
			a.Time.Step(1000 / fps)
		}
		a.Time.Step(50)
		assert.Equal(t, []any{3000.0, 1499.0, 3000, 1500, 1500}, []any{wheel, movement, samples, taps, releases}, "%v fps", fps)
	}
}

func TestReadersAreIndependentAndStartFromNow(t *testing.T) {
	a, in := start(t)
	early := in.NewReader()
	jump := in.Bind("jump", input.Space)
	a.Press(input.Space)
	late := in.NewReader()
	assert.False(t, early.Pressed(jump), "it has not advanced")
	assert.False(t, late.Pressed(jump))
	a.Press(input.Space)
	early.Advance()
	late.Advance()
	assert.Equal(t, 2, early.Presses(jump))
	assert.Equal(t, 1, late.Presses(jump))
	assert.True(t, late.Released(jump))
}

func TestAReaderFarBehindGetsTheLatestSamples(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	for i := range 5000 {
		require.NoError(t, in.PointerMove(mouse(float64(i), 0)))
		a.Time.Step(1)
	}
	reader.Advance()
	samples := slices.Collect(reader.Samples())
	require.Len(t, samples, 1024)
	assert.Equal(t, []float64{5000 - 1024, 4999, 4999}, []float64{samples[0].X, samples[1023].X, reader.Movement().X})
}

func TestFeedingAndReadingAllocateNothing(t *testing.T) {
	a, in := start(t)
	var keys []input.Key
	for i := range 100 {
		keys = append(keys, input.Key(fmt.Sprint("Button", i)))
		in.Bind(string(keys[i]), keys[i])
	}
	actions, reader, seen, n := in.Actions(), in.NewReader(), 0.0, 0
	frame := func() {
		for range 7 {
			n++
			in.KeyDown(keys[n%100])
			in.KeyUp(keys[(n+90)%100])
		}
		in.KeyDown("Unbound")
		_ = in.PointerDown(finger(n, 0, 0), input.Primary)
		_ = in.PointerMove(finger(n, 50, 0))
		_ = in.PointerUp(finger(n, 60, 0), input.Primary)
		_ = in.PointerMove(mouse(1, 2))
		_ = in.Scroll(0, 1)
		a.Time.Step(10)
		reader.Advance()
		for _, view := range [...]input.View{in.View, reader.View} {
			for _, action := range actions {
				seen += float64(view.Presses(action)) + view.Action(action.Name()).Value()
			}
			for g := range view.Gestures() {
				seen += g.X
			}
			for s := range view.Samples() {
				seen += s.X
			}
			for p := range view.Contacts() {
				seen += p.X
			}
		}
	}
	hundred := func() {
		for range 100 {
			frame()
		}
	}
	assert.Zero(t, testing.AllocsPerRun(10, hundred))
	assert.Positive(t, seen)
}
