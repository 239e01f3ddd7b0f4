package schedule_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/tactustest"
)

// field is the values that a cron field allows. Empty, it is a star.
type field []int

func (f field) allows(value int) bool { return len(f) == 0 || slices.Contains(f, value) }

func (f field) String() string {
	if len(f) == 0 {
		return "*"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(f)), "[]"), " ", ",")
}

type fields struct{ minute, hour, day, month, weekday field }

func (f fields) match(reading time.Time) bool {
	day := f.day.allows(reading.Day())
	weekday := f.weekday.allows(int(reading.Weekday())) || reading.Weekday() == time.Sunday && f.weekday.allows(7)
	either := len(f.day) > 0 && len(f.weekday) > 0
	return f.minute.allows(reading.Minute()) && f.hour.allows(reading.Hour()) && f.month.allows(int(reading.Month())) &&
		(day && weekday || either && (day || weekday))
}

// search looks at the zone's clocks in every minute after from, up to end. A job
// with fixed hours runs when they first reach or pass a reading that matches.
func (f fields) search(zone *time.Location, from, end time.Time) (found []time.Time) {
	read := func(at time.Time) time.Time {
		_, offset := at.In(zone).Zone()
		return at.Add(time.Duration(offset) * time.Second)
	}
	at := from.Truncate(time.Minute).Add(-3 * time.Hour)
	for reached := read(at); !at.After(end); at = at.Add(time.Minute) {
		reading, runs := read(at), false
		for reached.Before(reading) {
			reached = reached.Add(time.Minute)
			runs = runs || f.match(reached)
		}
		if len(f.hour) == 0 {
			runs = f.match(reading)
		}
		if runs && at.After(from) {
			found = append(found, at)
		}
	}
	return found
}

// drawFields leans towards the hours and days around a reading.
func drawFields(t *rapid.T, near time.Time) fields {
	draw := func(name string, values ...int) field {
		return rapid.SliceOfN(rapid.SampledFrom(values), 0, 3).Draw(t, name)
	}
	f := fields{
		minute: draw("minute", 0, 1, 15, 29, 30, 31, 45, 59),
		hour:   draw("hour", near.Hour(), (near.Hour()+23)%24, (near.Hour()+22)%24, (near.Hour()+1)%24, 12),
	}
	if rapid.Bool().Draw(t, "restrict days") {
		f.day = draw("day", min(near.Day(), 28), near.AddDate(0, 0, -1).Day()%29+1, 1)
		f.month = draw("month", int(near.Month()), int(near.Month())%12+1)
		f.weekday = draw("weekday", 0, 1, 5, 6, 7)
	}
	return f
}

func TestCronAgreesWithAMinuteByMinuteSearch(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	for name, year := range map[string]int{
		"UTC":                 2025,
		"Asia/Kathmandu":      2025, // 45 minutes off the hour
		"America/New_York":    2025,
		"Europe/Dublin":       2025, // winter is its daylight-saving time
		"America/Santiago":    2025, // midnight is skipped, and 23:00 repeated
		"America/Havana":      2025, // midnight is skipped, and repeated
		"Australia/Lord_Howe": 2025, // by half an hour
		"Antarctica/Troll":    2025, // by two hours
		"Pacific/Apia":        2011, // a whole day is skipped
		"Europe/Berlin":       2040, // a leap year that only the zone's rule covers
	} {
		zone := must(time.LoadLocation(name))
		moments := []time.Time{time.Date(year+1, 1, 1, 0, 0, 0, 0, time.UTC)}
		for at := time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() == year; at = at.Add(30 * time.Minute) {
			if at.In(zone).Format("-0700") != at.Add(-time.Second).In(zone).Format("-0700") {
				moments = append(moments, at)
			}
		}
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			moment := rapid.SampledFrom(moments).Draw(t, "moment")
			from := moment.Add(time.Duration(rapid.IntRange(-30*3600, 2*3600).Draw(t, "from")) * time.Second)
			end := from.Add(time.Duration(rapid.IntRange(0, 60).Draw(t, "hours")) * time.Hour)
			f := drawFields(t, moment.In(zone))
			expr := fmt.Sprint("CRON_TZ=", name, " ", f.minute, f.hour, f.day, f.month, f.weekday)
			want := f.search(zone, from, end)

			cron := must(schedule.ParseCron(expr))
			var got []time.Time
			for at := cron.Next(from); !at.After(end); at = cron.Next(at) {
				got = append(got, at)
			}
			require.Equal(t, want, got, expr)
			require.Equal(t, len(want), countAfterSuspend(t, expr, from, end), expr)
		}))
	}
}

func countAfterSuspend(t *rapid.T, expr string, from, end time.Time) (count int) {
	clock := tactustest.NewClock(from)
	a := must(tactus.New(app.Config{Plugins: []app.Plugin{schedule.Plugin}, Clock: clock}))
	require.NoError(t, a.Start(context.Background()))
	must(app.Require(a, schedule.Plugin).Cron(expr, func(run schedule.CronRun) { count = run.Count }))
	clock.Suspend(end.Sub(from))
	a.Time.Step(1)
	require.NoError(t, a.Stop(context.Background()))
	return count
}
