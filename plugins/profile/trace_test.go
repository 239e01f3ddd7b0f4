package profile_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

type event struct {
	Name, Cat, Ph string
	TS, Dur       float64
	Pid, Tid      int
	Args          map[string]any
}

type trace []event

// trace reads the trace back, and checks the rule that viewers depend on: on a
// track, slices come in order, and each lies wholly inside or after the others.
func (r rig) trace() trace {
	r.t.Helper()
	var text bytes.Buffer
	require.NoError(r.t, r.WriteTrace(&text))
	var file struct{ TraceEvents trace }
	require.NoError(r.t, json.Unmarshal(text.Bytes(), &file))

	open := make(map[int][]event)
	for _, e := range file.TraceEvents {
		if e.Ph != "X" {
			continue
		}
		stack := open[e.Tid]
		if len(stack) > 0 {
			require.GreaterOrEqual(r.t, e.TS, stack[len(stack)-1].TS, "%v is out of order", e)
		}
		stack = slices.DeleteFunc(stack, func(outer event) bool { return outer.TS+outer.Dur <= e.TS })
		for _, outer := range stack {
			require.LessOrEqual(r.t, e.TS+e.Dur, outer.TS+outer.Dur, "%v overlaps %v", e, outer)
		}
		open[e.Tid] = append(stack, e)
	}
	return file.TraceEvents
}

func (t trace) named(name string) trace {
	return slices.DeleteFunc(slices.Clone(t), func(e event) bool { return e.Name != name })
}

func TestATraceNestsFramesPhasesCallbacksAndSteppers(t *testing.T) {
	r := start(t, byName)
	r.stepper("physics", 3*ms)
	r.work(timeplugin.Render, "draw", 20*ms)
	load := func() { r.Wall.Advance(ms) }
	require.NoError(t, r.Time.Post(load))
	r.Frame(10 * ms)

	slice := func(name, category string, start, length float64, args map[string]any) event {
		return event{Name: name, Cat: category, Ph: "X", TS: start, Dur: length, Pid: 1, Tid: 1, Args: args}
	}
	got := r.trace()
	assert.Equal(t, trace{
		slice("frame", "frame", 10_000, 24_000, map[string]any{"number": 1.0, "work_ms": 24.0, "budget_ms": 16.666666, "late_ms": 0.0}),
		slice("posts", "phase", 10_000, 1000, nil),
		slice(timeplugin.NameOf(load), "post", 10_000, 1000, nil),
		slice("animate", "phase", 11_000, 3000, nil),
		slice("fixedstep", "callback", 11_000, 3000, nil),
		slice("physics", "stepper", 11_000, 3000, map[string]any{"steps": 1.0}),
		slice("render", "phase", 14_000, 20_000, nil),
		slice("draw", "callback", 14_000, 20_000, nil),
	}, slices.DeleteFunc(slices.Clone(got), func(e event) bool { return e.Dur == 0 }))
	assert.Equal(t, trace{{Name: "over budget", Cat: "frame", Ph: "i", TS: 10_000, Pid: 1, Tid: 1,
		Args: map[string]any{"number": 1.0, "culprit": "draw", "culprit_ms": 20.0}}}, got.named("over budget"))
}

func TestATraceOfNoFramesIsStillATrace(t *testing.T) {
	assert.Len(t, start(t).trace().named("process_name"), 1)
}

func TestARenderThatTheHostRunsLaterIsPlacedThere(t *testing.T) {
	r := start(t, byName)
	r.work(timeplugin.Render, "draw", 2*ms)
	driver, err := r.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	driver.Update(r.Wall.Now())
	r.Wall.Advance(5 * ms)
	driver.Render()

	got := r.trace()
	assert.Equal(t, 5000.0, got.named("render")[0].TS)
	assert.Equal(t, 7000.0, got.named("frame")[0].Dur)
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func TestSlicesNestOnARealClockAndAWorkerHasItsOwnTrack(t *testing.T) {
	for track, mode := range map[int]app.Setting{1: {}, 2: onWorker} {
		a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: []app.Setting{byName, mode}, Clock: systemClock{}})
		r := rig{App: a, Profiler: app.Require(a, profile.Plugin), t: t}
		_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: "physics", Hz: 60, Step: func(fixedstep.Step) {
			for start := time.Now(); !time.Now().After(start); { //nolint:revive // a batch of no length would fit on either track
			}
		}})
		require.NoError(t, err)
		for i := range 12 {
			a.Time.OnFrame(timeplugin.Phase(i/2), func(timeplugin.Frame) {})
		}
		for range 20 {
			a.Frames(1)
			r.awaitWorker()
		}

		batches := r.trace().named("physics")
		assert.GreaterOrEqual(t, len(batches), 19)
		for _, batch := range batches {
			assert.Equal(t, track, batch.Tid)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "\"}]</script>\n\x1b[2J\t"
	r := start(t, byName)
	r.work(timeplugin.Render, name, 20*ms)
	r.Frames(1)

	assert.Len(t, r.trace().named(name), 1)
	assert.False(t, strings.ContainsAny(r.Summary().String(), "\x1b\t"))
}

func TestAWriterThatFailsIsReported(t *testing.T) {
	r := start(t)
	reader, closed := io.Pipe()
	require.NoError(t, reader.Close())
	for _, frames := range []int{0, 100} { // within the buffer, and past it
		r.Frames(frames)
		require.ErrorIs(t, r.WriteTrace(closed), io.ErrClosedPipe)
	}
	assert.ErrorContains(t, r.WriteTrace(nil), "nil writer")
}
