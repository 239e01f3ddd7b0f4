package schedule_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/schedule"
)

func TestListCountsRunsAndFailures(t *testing.T) {
	r := start(t)
	failsEverySecondRun := func() func(schedule.Run) {
		runs := 0
		return func(schedule.Run) {
			if runs++; runs%2 == 0 {
				explode()
			}
		}
	}
	must(r.s.Cycle(schedule.EveryFrame(), failsEverySecondRun(), schedule.Named("cycle")))
	must(r.s.NewLocal(schedule.Game).Cycle(schedule.Every(2*time.Minute), failsEverySecondRun(), schedule.Named("local")))
	must(r.s.Effect(schedule.EveryFrames(3), time.Hour, func(schedule.Run) {}, schedule.Named("effect")))
	must(r.s.BackgroundCycle(schedule.EveryFrame(), func(context.Context, schedule.Run) error { return nil }, schedule.Named("background")))
	must(r.s.BackgroundCron("*/2 * * * *", func(context.Context, schedule.CronRun) error { return errors.New("full") }, schedule.Named("cron")))
	for range 6 {
		r.Frame(time.Minute)
		r.settle()
	}

	counts := make(map[string][2]uint64)
	for _, e := range r.s.List() {
		counts[e.Name] = [2]uint64{e.Runs, e.Failures}
	}
	assert.Equal(t, map[string][2]uint64{"cycle": {6, 3}, "local": {3, 1}, "effect": {2, 0}, "background": {6, 0}, "cron": {3, 3}}, counts)
	assert.Len(t, r.failures, 7)
	r.failures = nil
}

func TestAnEffectExpiresAtAWallTime(t *testing.T) {
	r := start(t)
	until := func(word string, left time.Duration) schedule.Timer {
		return must(r.s.EffectUntil(schedule.Every(time.Second), r.Clock.FrameTime().Add(left), func(schedule.Run) { r.note(word)() }))
	}
	until("past", -time.Hour)
	until("short", 2*time.Second)
	long := until("long", time.Hour)
	assert.Equal(t, []string{"short", "long"}, r.frame(time.Second))
	assert.Equal(t, []string{"short", "long"}, r.frame(time.Second))
	assert.Equal(t, []string{"long"}, r.frame(time.Second))

	r.Wall.Suspend(time.Hour)
	assert.Empty(t, r.frame(time.Second))
	assert.False(t, long.Cancel())
	assert.Empty(t, r.s.List())
}
