package scope_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func (r *rig) noteFrame(word string) func(timeplugin.Frame) {
	return func(timeplugin.Frame) { r.note(word)() }
}

func (r *rig) settle(t *testing.T) {
	t.Helper()
	require.NoError(t, app.Require(r, schedule.Plugin).Settle(t.Context()))
}

func untilCancelled(ctx context.Context) (string, error) {
	<-ctx.Done()
	return "late", ctx.Err()
}

func TestOnceAndOnDemandHaveTheScopesTimeAndEndWithIt(t *testing.T) {
	r := start(t)
	listeners := r.Time.FrameListeners()
	s := r.root.New("screen")
	s.SetScale(0.5)
	s.Once(timeplugin.Layout, func(f timeplugin.Frame) { r.note(f.Delta.String())() })
	s.Once(timeplugin.Layout, r.noteFrame("cancelled"))()
	request, _ := s.OnDemand(timeplugin.Render, r.noteFrame("asked"))
	assert.Equal(t, "5ms", r.frame())
	request()
	assert.Equal(t, "asked", r.frame())

	request()
	s.Once(timeplugin.Layout, r.noteFrame("before"))
	s.Close()
	s.Once(timeplugin.Layout, r.noteFrame("after"))
	request()
	assert.Empty(t, r.frame())
	assert.Equal(t, listeners, r.Time.FrameListeners())
}

func TestALayerAnInboxAndAListenerEndWithTheirScope(t *testing.T) {
	r := start(t)
	jump := r.Input.Bind("jump", input.Space)
	s := r.root.New("dialog")
	s.NewLayer("dialog", input.Modal())
	s.Defer(r.Input.OnEvent(func(input.Event) { r.note("event")() }))
	inbox := scope.NewInbox(s, "news", 4, func(word string) { r.note(word)() })
	require.NoError(t, inbox.Send("first"))
	r.Input.KeyDown(input.Space)
	assert.Equal(t, "first event", r.frame())
	assert.False(t, jump.Held())

	require.NoError(t, inbox.Send("dropped"))
	s.Close()
	s.NewLayer("too late", input.Modal())
	assert.ErrorIs(t, inbox.Send("refused"), timeplugin.ErrStopped)
	assert.ErrorIs(t, scope.NewInbox(s, "too late", 1, func(int) {}).Send(0), timeplugin.ErrStopped)
	r.Input.KeyUp(input.Space)
	r.Input.KeyDown(input.Space)
	assert.Empty(t, r.frame())
	assert.True(t, jump.Held())
}

func TestAResultNeverReachesAClosedScope(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		s := r.root.New("screen")
		run := func(fn func(context.Context) (string, error)) {
			_, err := scope.Go(s, fn, func(word string, _ error) { r.note(word)() })
			require.NoError(t, err)
		}
		quick := func(context.Context) (string, error) { return "quick", nil }
		run(quick)
		r.settle(t)
		assert.Equal(t, "quick", r.takeLog())

		run(quick)
		run(untilCancelled)
		run(func(ctx context.Context) (string, error) { <-ctx.Done(); panic("boom") })
		synctest.Wait() // the quick result now waits for the owner
		s.Close()
		run(quick)
		r.settle(t)
		assert.Empty(t, r.takeLog())
		r.takeFailure(t, "panic: boom")
	})
}

func TestAScreenWithBudgetedWorkAndAJobCloses(t *testing.T) {
	r := start(t, onDemand, budget.Plugin.Configure(func(c *budget.Config) { c.MaxCalls = 2 }))
	s, spare := r.root.New("screen"), app.Require(r, budget.Plugin)
	endless := func() bool { r.note("work")(); return false }
	work := spare.Add(endless, budget.In(s))
	_, err := scope.Go(s, untilCancelled, func(word string, _ error) { r.note(word)() })
	require.NoError(t, err)
	assert.Equal(t, "work work", r.frame())

	s.Close()
	assert.False(t, work.Pending())
	assert.False(t, spare.Add(endless, budget.In(s)).Pending())
	r.settle(t)
	assert.Empty(t, r.frame())
	display := r.Display(60)
	display.Run(time.Second)
	assert.Zero(t, display.Run(time.Hour))
}

func TestAJobWithNoDoneReportsItsFailure(t *testing.T) {
	r := start(t)
	_, err := scope.Go(r.root, func(context.Context) (int, error) { return 0, errors.New("no disk") }, nil)
	require.NoError(t, err)
	r.settle(t)
	r.takeFailure(t, "no disk")
}

func TestStopDoesNotWaitForWorkThatWaitsOnAScopesContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		s := r.root.New("screen")
		ofScope := s.Context()
		_, err := schedule.Go(app.Require(r, schedule.Plugin), func(context.Context) (string, error) { return untilCancelled(ofScope) }, nil)
		require.NoError(t, err)
		_, err = scope.Go(s, untilCancelled, func(word string, _ error) { r.note(word)() })
		require.NoError(t, err)
		r.Quit()
		require.NoError(t, s.Context().Err(), "the last frame still has its context")
		// This runs early in Stop, so the work gives up before the scheduler cancels it. That is no failure.
		require.NoError(t, r.Time.Post(synctest.Wait))

		began := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		require.NoError(t, r.Stop(ctx))
		assert.Zero(t, time.Since(began))
		assert.Empty(t, r.log)
	})
}

// triggerAt calls trigger before the given frames of 10 ms, and returns those that logged.
func (r *rig) triggerAt(trigger func(), frames ...int) (logged []int) {
	for frame := range 30 {
		if len(frames) > 0 && frames[0] == frame {
			frames = frames[1:]
			trigger()
		}
		if r.frame() != "" {
			logged = append(logged, frame)
		}
	}
	return logged
}

func TestDebounceWaitsForAPause(t *testing.T) {
	r := start(t)
	s := r.root.New("screen")
	trigger, cancel := s.Debounce(50*ms, r.note("search"))
	assert.Equal(t, []int{10, 24}, r.triggerAt(trigger, 0, 3, 6, 20))
	assert.Zero(t, testing.AllocsPerRun(10, trigger))
	cancel()
	assert.Empty(t, r.triggerAt(nil))
	trigger()
	s.Close()
	assert.Empty(t, r.triggerAt(trigger, 0))
}

func TestThrottleRunsAtOnceAndNeverLosesTheLastTrigger(t *testing.T) {
	r := start(t)
	s := r.root.New("screen")
	trigger, cancel := s.Throttle(50*ms, r.note("save"))
	assert.Equal(t, []int{0, 4, 9, 20}, r.triggerAt(trigger, 0, 1, 2, 6, 20))
	trigger()
	trigger()
	cancel()
	assert.Equal(t, "save", r.takeLog())
	assert.Empty(t, r.triggerAt(nil))
	s.Close()
	assert.Empty(t, r.triggerAt(trigger, 0))
}
