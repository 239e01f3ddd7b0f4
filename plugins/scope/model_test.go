package scope_test

import (
	"cmp"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
)

// An act is a timer of a random program, and what its callback does.
type act struct {
	ID, In  int // In is the scope that it waits in; scope 0 never changes
	Wait    time.Duration
	Target  int
	Scale   float64 // for Target: 0 pauses it, and any other resumes it too
	Rescale bool
	Then    []act
}

const (
	modelScopes = 4
	modelSpan   = 10 * time.Second // outlasts any program
)

func drawActs(t *rapid.T, depth int, ids *int) (acts []act) {
	for range rapid.IntRange(0, depth).Draw(t, "acts") {
		*ids++
		id := *ids
		acts = append(acts, act{
			ID: id, In: rapid.IntRange(0, modelScopes-1).Draw(t, "in"), Wait: time.Duration(rapid.IntRange(1, 40).Draw(t, "wait")) * 4 * ms,
			Target: rapid.IntRange(1, modelScopes-1).Draw(t, "target"), Rescale: rapid.Bool().Draw(t, "rescale"),
			Scale: rapid.SampledFrom([]float64{0, 0.5, 1, 2}).Draw(t, "scale"), Then: drawActs(t, depth-1, ids),
		})
	}
	return acts
}

// stage is what a program runs on.
type stage struct {
	after   func(in int, wait time.Duration, fn func())
	rescale func(target int, scale float64)
	order   []int
}

func (s *stage) play(acts []act) {
	for _, a := range acts {
		s.after(a.In, a.Wait, func() {
			if s.order = append(s.order, a.ID); a.Rescale {
				s.rescale(a.Target, a.Scale)
			}
			s.play(a.Then)
		})
	}
}

// withoutFrames plays a program in continuous time: it always jumps to the next deadline.
func withoutFrames(acts []act) []int {
	type timer struct {
		in   int
		left float64
		fn   func()
	}
	var timers []*timer
	rates := [modelScopes]float64{1, 1, 1, 1}
	s := &stage{
		after:   func(in int, wait time.Duration, fn func()) { timers = append(timers, &timer{in, float64(wait), fn}) },
		rescale: func(target int, scale float64) { rates[target] = scale },
	}
	s.play(acts)
	for {
		running := slices.DeleteFunc(slices.Clone(timers), func(t *timer) bool { return rates[t.in] == 0 })
		if len(running) == 0 {
			return s.order
		}
		next := slices.MinFunc(running, func(a, b *timer) int { return cmp.Compare(a.left/rates[a.in], b.left/rates[b.in]) })
		passed := next.left / rates[next.in]
		for _, t := range running {
			t.left -= passed * rates[t.in]
		}
		timers = slices.DeleteFunc(timers, func(t *timer) bool { return t == next })
		next.fn()
	}
}

func inScopes(top *scope.Scope) *stage {
	var scopes []*scope.Scope
	for range modelScopes {
		scopes = append(scopes, top.New("part"))
	}
	return &stage{
		after: func(in int, wait time.Duration, fn func()) { scopes[in].After(wait, fn) },
		rescale: func(target int, scale float64) {
			if scale == 0 {
				scopes[target].Pause()
			} else {
				scopes[target].SetScale(scale)
				scopes[target].Resume()
			}
		},
	}
}

// onLocals sets the timers of scope 0 on the scheduler itself.
func onLocals(s *schedule.Scheduler, on schedule.Timeline) *stage {
	var locals []*schedule.Local
	for range modelScopes {
		locals = append(locals, s.NewLocal(on))
	}
	return &stage{
		after: func(in int, wait time.Duration, fn func()) {
			if in == 0 {
				s.After(wait, fn, schedule.On(on))
			} else {
				locals[in].After(wait, fn)
			}
		},
		rescale: func(target int, scale float64) { locals[target].SetRate(scale) },
	}
}

func TestAnyProgramRunsInOneOrderAtAnyFrameRateAndThroughAnyDoor(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(t *rapid.T) {
		acts := drawActs(t, 5, new(int))
		frames := rapid.SliceOfN(rapid.Int64Range(int64(3*ms), int64(400*ms)), 1, 5).Draw(t, "frames")
		a, err := tactus.New(app.Config{Plugins: []app.Plugin{scope.Plugin}})
		require.NoError(t, err)
		require.NoError(t, a.Start(context.Background()))
		defer func() { require.NoError(t, a.Stop(context.Background())) }()
		scale := rapid.SampledFrom([]float64{1, 2}).Draw(t, "the loop's scale")
		a.Time.SetScale(scale)

		root, scheduler := app.Require(a, scope.Plugin), app.Require(a, schedule.Plugin)
		manual := root.New("sim", scope.Manual())
		stages := map[string]*stage{
			"scopes": inScopes(root), "RealTime scopes": inScopes(root.New("ui", scope.RealTime())), "Manual scopes": inScopes(manual),
			"game locals": onLocals(scheduler, schedule.Game), "real locals": onLocals(scheduler, schedule.Real),
		}
		for _, s := range stages {
			s.play(acts)
		}
		for i := 0; a.Time.Uptime() < modelSpan; i++ {
			a.Time.StepDuration(time.Duration(frames[i%len(frames)]))
			manual.Advance(time.Duration(frames[i%len(frames)]))
		}
		want := withoutFrames(acts)
		for name, s := range stages {
			require.Equal(t, want, s.order, name)
		}
	})
}
