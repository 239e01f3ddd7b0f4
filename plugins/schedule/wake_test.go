package schedule_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// host ticks only when the loop asks, and counts how often that is.
type host struct {
	r      *rig
	driver *timeplugin.Driver
	woken  atomic.Bool
	next   time.Time
}

// attach returns a host that has run the first frame.
func (r *rig) attach() *host {
	h := &host{r: r}
	h.driver = must(r.Time.Attach(timeplugin.Host{Wake: func() { h.woken.Store(true) }}))
	_, h.next = h.driver.Tick(r.Wall.Now())
	return h
}

func (h *host) run(span time.Duration) (ticks, frames int) {
	wall := h.r.Wall
	end := wall.Now().Add(span)
	for ; ticks < 10_000; ticks++ {
		if !h.woken.Swap(false) {
			if h.next.IsZero() || h.next.After(end) {
				break
			}
			wall.Advance(h.next.Sub(wall.Now()))
		}
		var ran bool
		if ran, h.next = h.driver.Tick(wall.Now()); ran {
			frames++
		}
	}
	wall.Advance(end.Sub(wall.Now()))
	return ticks, frames
}

func TestACycleWakesASleepingLoopForItsRunsAlone(t *testing.T) {
	for _, on := range []schedule.Option{inRealTime, inWallTime} {
		r := start(t, onDemand)
		var runs []schedule.Run
		must(r.s.Cycle(schedule.Every(500*ms), record(&runs), on))
		ticks, frames := r.attach().run(10 * time.Second)
		assert.Equal(t, []int{20, 20, 20}, []int{ticks, frames, len(runs)})
	}
}

func TestOnlyWorkCountedInFramesKeepsASleepingLoopAtTheIdleRate(t *testing.T) {
	r := start(t, onDemand)
	h := r.attach()
	r.s.After(time.Second, r.note("game"))
	_, frames := h.run(time.Minute)
	assert.Equal(t, 1, frames)

	r.s.AfterFrames(60, r.note("frames"))
	_, frames = h.run(time.Second)
	assert.InDelta(t, 30, frames, 1)
	h.run(time.Minute)
	assert.Equal(t, []string{"game", "frames"}, r.log)
	assert.Zero(t, h.next)
}

func TestTasksAndResultsWakeASleepingLoop(t *testing.T) {
	r := start(t, onDemand)
	h := r.attach()
	for range 3 {
		require.NoError(t, r.s.Send("key", r.note("task")))
	}
	_, frames := h.run(time.Minute)
	assert.Equal(t, 3, frames)

	must(schedule.Go(r.s, answer, func(int, error) {}))
	r.settle()
	_, frames = h.run(time.Minute)
	assert.Equal(t, 1, frames)
}

func TestAWaitAddedDuringALongSleepCountsFromThen(t *testing.T) {
	r := start(t, onDemand)
	r.s.After(0, func() {}, inWallTime) // so that the clock holds an old reading
	h := r.attach()
	h.run(time.Hour)
	r.s.After(10*time.Second, r.note("real"), inRealTime)
	r.s.After(10*time.Second, r.note("wall"), inWallTime)
	must(r.s.Cycle(schedule.Every(10*time.Second), func(schedule.Run) { r.note("cycle")() }, inRealTime))
	must(r.s.Cron("* * * * *", func(schedule.CronRun) { r.note("cron")() }))
	r.s.After(0, r.note("cancelled"), inRealTime).Cancel()
	assert.Len(t, r.s.List(), 4)
	h.run(10*time.Second - 1)
	assert.Empty(t, r.log)
	h.run(1)
	assert.Equal(t, []string{"cycle", "real", "wall"}, r.log)
}

func TestCancellingTheLastDeadlineLeavesNoWakeUp(t *testing.T) {
	r := start(t, onDemand)
	timer := r.s.After(time.Hour, r.note("cancelled"), inRealTime)
	h := r.attach()
	require.NotZero(t, h.next)
	aside(func() { timer.Cancel() })
	_, frames := h.run(time.Second)
	assert.Zero(t, frames)
	assert.Zero(t, h.next)
}

func TestNothingRunsOrSpinsInAPauseAndWhatFellDueRunsAfterIt(t *testing.T) {
	r := start(t)
	r.s.After(time.Second, r.note("game"))
	r.s.After(time.Second, r.note("real"), inRealTime)
	r.s.After(time.Minute, r.note("wall"), inWallTime)
	must(r.s.Cron("*/10 * * * *", func(schedule.CronRun) { r.note("cron")() }))
	h := r.attach()
	r.Lifecycle.Push("menu")
	require.NoError(t, r.s.Send("key", r.note("task")))
	ticks, _ := h.run(time.Hour)
	assert.Empty(t, r.log)
	assert.LessOrEqual(t, ticks, 2)

	r.Lifecycle.Pop("menu")
	_, frames := h.run(0)
	assert.Equal(t, 1, frames)
	assert.Equal(t, []string{"task", "real", "wall", "cron"}, r.log)
}

func TestADeadlineStillWakesTheLoopAfterAPause(t *testing.T) {
	r := start(t, onDemand)
	h := r.attach()
	r.Lifecycle.Push("menu")
	r.s.After(time.Minute, r.note("real"), inRealTime)
	h.run(time.Second)
	r.Lifecycle.Pop("menu")
	h.run(time.Minute)
	assert.Equal(t, []string{"real"}, r.log)
}

type countingClock struct {
	*tactustest.Clock
	reads int
}

func (c *countingClock) Now() time.Time {
	c.reads++
	return c.Clock.Now()
}

func TestTheClockIsReadOnlyWhileWallWorkIsPending(t *testing.T) {
	clock := &countingClock{Clock: tactustest.NewClock(utc("2025-01-01 00:00:00"))}
	r := startWith(t, app.Config{Clock: clock})
	r.s.After(0, func() {}, inWallTime)
	r.Frame(ms)

	clock.reads = 0
	r.s.After(time.Second, func() {}, inRealTime)
	must(r.s.Cycle(schedule.Hz(10), func(schedule.Run) {}))
	r.Frames(100)
	assert.Zero(t, clock.reads)
}

func TestRecordedFramesPlayTheScheduleBackExactly(t *testing.T) {
	type event struct {
		frame uint64
		what  any
	}
	plan := func(r *rig, events *[]event) {
		note := func(what any) { *events = append(*events, event{r.number(), what}) }
		must(r.s.Cron("* * * * *", func(run schedule.CronRun) {
			note(run)
			r.s.After(7*time.Second, func() { note("wall") }, inWallTime)
			r.s.After(300*ms, func() { note("game") })
		}))
		must(r.s.Cycle(schedule.Hz(0.3), func(run schedule.Run) { note(run) }, inRealTime))
	}

	live := start(t, onDemand)
	var want, got []event
	var turns []seam.Turn
	readings := []time.Time{live.Clock.FrameTime()}
	seam.Of(live.Time).OnTurn(func(turn seam.Turn) {
		if turn.Ended && turn.Kind == seam.TurnFrame {
			turns, readings = append(turns, turn), append(readings, live.Clock.FrameTime())
		}
	})
	plan(live, &want)
	d := live.Display(60)
	d.Jitter = ms
	d.Run(3 * time.Minute)
	live.Wall.Suspend(time.Hour)
	live.Lifecycle.Push("menu")
	d.Run(time.Minute)
	live.Lifecycle.Pop("menu")
	d.Run(3 * time.Minute)

	replay := startWith(t, clockAt("2031-06-06 06:06:06"))
	seam.Of(replay.Clock).Pin(readings[0])
	plan(replay, &got)
	for i, turn := range turns {
		seam.Of(replay.Clock).Pin(readings[i+1])
		seam.Of(replay.Time).StepTurn(turn)
	}
	assert.Greater(t, len(want), 100)
	assert.Equal(t, want, got)
}

func TestRunSleepsUntilEachDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := must(tactus.New(app.Config{Plugins: []app.Plugin{schedule.Plugin}, Settings: []app.Setting{onDemand}, Logger: quiet}))
		s, began := app.Require(a, schedule.Plugin), time.Now()
		var at []time.Duration
		note := func() { at = append(at, time.Since(began)) }
		s.After(90*time.Second, note, inRealTime)
		must(s.Cron("@hourly", func(schedule.CronRun) { note(); a.Quit() }))
		must(schedule.Go(s, func(context.Context) (int, error) {
			time.Sleep(time.Minute)
			return 0, nil
		}, func(int, error) { note() }))
		require.NoError(t, a.Run(t.Context()))
		assert.Equal(t, []time.Duration{time.Minute, 90 * time.Second, time.Hour}, at)
	})
}
