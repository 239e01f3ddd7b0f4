package schedule_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
)

var quiet = slog.New(slog.DiscardHandler)

func TestListDescribesAllThatIsScheduledByName(t *testing.T) {
	r := start(t)
	r.s.After(time.Minute, explode, inRealTime)
	r.s.AtFrame(10, explode, schedule.Named("intro"))
	r.s.After(time.Minute, explode, schedule.Named("gone")).Cancel()
	must(r.s.Cycle(schedule.Hz(0.5), func(schedule.Run) {}, schedule.Named("ai")))
	must(r.s.Effect(schedule.EveryFrames(4), time.Hour, func(schedule.Run) {}, schedule.Named("poison")))
	must(r.s.BackgroundCron("@daily", func(context.Context, schedule.CronRun) error { return nil }, schedule.Named("backup")))
	must(schedule.Go(r.s, untilCancelled, nil, schedule.Named("load")))
	r.send("chat", "1", "2", "3")
	r.Frame(time.Second)
	assert.Equal(t, []schedule.Entry{
		{Name: "ai", Kind: schedule.KindCycle, Repeats: "0.5 Hz", In: time.Second},
		{Name: "backup", Kind: schedule.KindCron, Repeats: "@daily", Background: true, Timeline: schedule.Wall, In: 12*time.Hour - time.Second},
		{Name: "chat", Kind: schedule.KindTask, Waiting: 2},
		{Name: "intro", Kind: schedule.KindTimer, Timeline: schedule.Frames, InFrames: 9},
		{Name: "load", Kind: schedule.KindJob, Background: true},
		{Name: "poison", Kind: schedule.KindEffect, Repeats: "every 4 frames", Timeline: schedule.Frames, InFrames: 3},
		{Name: "schedule_test.explode", Kind: schedule.KindTimer, Timeline: schedule.Real, In: 59 * time.Second},
	}, r.s.List())
}

// startLogged starts an app whose one plugin schedules in its constructor and in OnStart.
func startLogged(t *testing.T, built, started func(*schedule.Scheduler)) (*rig, *strings.Builder) {
	t.Helper()
	user := app.Define("user", func(c *app.Context) (struct{}, error) {
		s := app.Require(c, schedule.Plugin)
		built(s)
		c.OnStart(func(context.Context) error { started(s); return nil })
		return struct{}{}, nil
	}, schedule.Plugin)
	log := new(strings.Builder)
	return startWith(t, app.Config{Plugins: []app.Plugin{user}, Logger: slog.New(slog.NewTextHandler(log, nil))}), log
}

func TestWhatIsScheduledByTheEndOfStartIsLoggedOnce(t *testing.T) {
	r, log := startLogged(t,
		func(s *schedule.Scheduler) {
			must(s.Cron("@daily", func(schedule.CronRun) {}, schedule.Named("backup")))
		},
		func(s *schedule.Scheduler) {
			must(s.Effect(schedule.EveryFrames(2), time.Hour, func(schedule.Run) {}, schedule.Named("two\nlines")))
		})
	r.s.After(time.Hour, explode)
	r.Frames(3)
	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	require.Len(t, lines, 2)
	assert.Contains(t, lines[0], "name=backup kind=cron repeats=@daily timeline=wall in=12h0m0s")
	assert.Contains(t, lines[1], `name="two\nlines" kind=effect repeats="every 2 frames" timeline=frames in=2`)
}

func TestTheLogAtStartIsBounded(t *testing.T) {
	many := func(s *schedule.Scheduler) {
		for range 500 {
			s.After(time.Hour, explode)
		}
	}
	_, log := startLogged(t, many, many)
	assert.Equal(t, 101, strings.Count(log.String(), "\n"))
	assert.Contains(t, log.String(), "more is scheduled than is logged")
}

func TestABadConfigNamesEveryFault(t *testing.T) {
	_, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{schedule.Plugin},
		Settings: []app.Setting{configure(func(c *schedule.Config) { *c = schedule.Config{} })},
	})
	for _, field := range []string{"MaxTaskStarts", "MaxTasks", "MaxWorkers", "MaxJobs"} {
		assert.ErrorContains(t, err, field+" is 0; it must be at least 1")
	}
}

func TestEnumsPrintAsWords(t *testing.T) {
	assert.Equal(t, "real Timeline(4) job Kind(6)",
		strings.Join([]string{schedule.Real.String(), schedule.Timeline(4).String(), schedule.KindJob.String(), schedule.Kind(6).String()}, " "))
}
