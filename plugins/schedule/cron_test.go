package schedule_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/schedule"
)

func TestNextFindsTheOccurrences(t *testing.T) {
	for _, c := range []struct{ expr, from, want string }{
		{"CRON_TZ=America/Los_Angeles 0 2 * * *", "2025-03-08 20:00", "2025-03-09 10:00, 2025-03-10 09:00"},
		{"CRON_TZ=America/New_York 30 1 * * *", "2025-11-01 16:00", "2025-11-02 05:30, 2025-11-03 06:30"},
		{"CRON_TZ=America/New_York 30 * * * *", "2025-11-02 05:00", "2025-11-02 05:30, 2025-11-02 06:30, 2025-11-02 07:30"},
		{"CRON_TZ=America/New_York 0,30 2,3 * * *", "2025-03-09 00:00", "2025-03-09 07:00, 2025-03-09 07:30, 2025-03-10 06:00"},
		{"CRON_TZ=America/Santiago @daily", "2025-09-06 12:00", "2025-09-07 04:00, 2025-09-08 03:00"},
		{"CRON_TZ=Australia/Lord_Howe 15 2 * * *", "2025-10-04 00:00", "2025-10-04 15:30, 2025-10-05 15:15"},
		{"CRON_TZ=Pacific/Apia 0 12 30 12 *", "2011-12-01 00:00", "2011-12-30 10:00, 2012-12-29 22:00"},
		{"CRON_TZ=Europe/Berlin 0 12 * * *", "2040-12-30 12:00", "2040-12-31 11:00, 2041-01-01 11:00"},
		{"TZ=UTC\t 0  0 * * 7", "2025-01-01 00:00", "2025-01-05 00:00, 2025-01-12 00:00"},
		{"0 0 * * 0", "2025-01-01 00:00", "2025-01-05 00:00"},
		{"0 0 13 * fri", "2025-01-09 00:00", "2025-01-10 00:00, 2025-01-13 00:00, 2025-01-17 00:00"},
		{"0 0 30 2 MON", "2025-01-01 00:00", "2025-02-03 00:00"},
		{"*/20 9-10 * Jun-AUG MON-FRI", "2025-08-29 10:20", "2025-08-29 10:40, 2026-06-01 09:00"},
		{"0 0 29 2 *", "2096-02-29 00:00", "2104-02-29 00:00"},
		{"@hourly", "1969-12-31 22:30", "1969-12-31 23:00, 1970-01-01 00:00"},
		{"@weekly", "2025-01-01 00:00", "2025-01-05 00:00"},
		{"@monthly", "2025-01-01 00:00", "2025-02-01 00:00"},
		{"@yearly", "2025-01-01 00:00", "2026-01-01 00:00"},
	} {
		cron, at := must(schedule.ParseCron(c.expr)), utc(c.from+":00")
		for want := range strings.SplitSeq(c.want, ", ") {
			at = cron.Next(at)
			assert.Equal(t, utc(want+":00"), at, c.expr)
		}
	}
}

func TestAnExpressionWithoutAZoneIsUTCWhateverItIsAskedIn(t *testing.T) {
	tokyo := must(time.LoadLocation("Asia/Tokyo"))
	next := must(schedule.ParseCron("@daily")).Next(time.Date(2025, 1, 1, 8, 59, 59, 999, tokyo))
	assert.Equal(t, time.Date(2025, 1, 1, 9, 0, 0, 0, tokyo), next)
	assert.Zero(t, schedule.Cron{}.Next(next))
}

func TestABadExpressionIsAnErrorThatNamesTheCause(t *testing.T) {
	r := start(t)
	for expr, cause := range map[string]string{
		"TZ=0":                        "missing fields after timezone",
		"0 0 30 2 *":                  "never matches",
		"0 0 31 4,6 *":                "never matches",
		"":                            "empty",
		"* * * * * *":                 "exactly 5 fields",
		"60 * * * *":                  "above maximum (59)",
		"*/0 * * * *":                 "positive",
		"0 0 1 * ,":                   "empty list",
		"0 0 * * funday":              "funday",
		"CRON_TZ=Mars/Olympus @daily": `unknown time zone "Mars/Olympus"`,
		"@sometimes":                  "unrecognized descriptor",
		"@every 5s":                   "use a cycle",
		"\x1b[2J * * *":               "not printable",
		strings.Repeat("1,", 600):     "1200 bytes",
	} {
		_, err := schedule.ParseCron(expr)
		require.ErrorContains(t, err, cause)
		assert.Regexp(t, `^tactus: [ -~]+$`, err.Error())
		_, err = r.s.Cron(expr, func(schedule.CronRun) {}, schedule.Named("backup"))
		assert.ErrorContains(t, err, `tactus: cron "backup": `)
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzAnExpressionIsRefusedOrHasANextTime(f *testing.F) {
	for _, seed := range []string{"* * * * *", "TZ=0", "CRON_TZ=Asia/Tehran 5-1/2 0 ? DEC-feb 7", "@daily", "0 0 29 2 *"} {
		f.Add(seed, int64(1_700_000_000))
	}
	f.Fuzz(func(t *testing.T, expr string, unix int64) {
		cron, err := schedule.ParseCron(expr)
		if err != nil {
			assert.Regexp(t, `^tactus: \PC+$`, err.Error())
			return
		}
		from := time.Unix(unix%(1<<37), 0)
		assert.True(t, cron.Next(from).After(from))
	})
}

func TestOccurrencesMissedInASuspendBecomeOneRun(t *testing.T) {
	r := startWith(t, clockAt("2025-01-01 12:00:30"))
	var runs []schedule.CronRun
	must(r.s.Cron("* * * * *", record(&runs)))
	d := r.Display(60)
	d.Run(ms)
	r.Wall.Suspend(time.Hour)
	d.Run(20 * time.Second)
	assert.Equal(t, []schedule.CronRun{{Due: utc("2025-01-01 12:01:00"), Count: 60, Next: utc("2025-01-01 13:01:00")}}, runs)
}

func TestAClockSetDecadesAheadIsCountedAndOneSetBackRepeatsNothing(t *testing.T) {
	r := startWith(t, clockAt("1970-01-01 00:00:00"))
	var runs []schedule.CronRun
	must(r.s.Cron("* * * * *", record(&runs)))
	r.Wall.Set(utc("2025-01-01 00:00:00"))
	r.Frame(ms)
	r.Wall.Set(utc("2024-12-31 23:00:00"))
	r.steps(60, time.Minute)
	require.Len(t, runs, 1)
	assert.EqualValues(t, utc("2025-01-01 00:00:00").Unix()/60, runs[0].Count)
}

func TestABackgroundCronJobNeverOverlapsItself(t *testing.T) {
	r := start(t)
	release := make(chan struct{})
	var runs []schedule.CronRun
	must(r.s.BackgroundCron("* * * * *", func(_ context.Context, run schedule.CronRun) error {
		runs = append(runs, run)
		<-release
		return nil
	}))
	r.steps(3, time.Minute)
	close(release)
	r.settle()
	r.Frame(time.Minute)
	r.settle()
	assert.Equal(t, []schedule.CronRun{
		{Due: utc("2025-01-01 12:01:00"), Count: 1, Next: utc("2025-01-01 12:02:00")},
		{Due: utc("2025-01-01 12:02:00"), Count: 3, Next: utc("2025-01-01 12:05:00")},
	}, runs)
}

func TestADayOfCronJobsAndTimersRunsOnTimeWithoutWaiting(t *testing.T) {
	r := start(t, onDemand)
	runs, timers := 0, 0
	must(r.s.Cron("*/5 * * * *", func(run schedule.CronRun) {
		runs++
		assert.Equal(t, run.Due, r.Wall.Now())
		r.s.After(time.Minute, func() { timers++ }, inRealTime)
	}))
	must(r.s.Cron("0 0,6 * * *", func(schedule.CronRun) { explode() }))
	frames := r.Display(0).Run(24*time.Hour + 2*time.Minute)
	assert.Equal(t, []int{288, 288, 1 + 2*288}, []int{runs, timers, frames})
	assert.Len(t, r.failures, 2, "a job goes on after a panic")
	r.failures = nil
}
