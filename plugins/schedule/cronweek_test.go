package schedule_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/schedule"
)

// daysOf returns the days on which cron runs in one week, from Sunday on.
func daysOf(cron schedule.Cron) (days []time.Weekday) {
	end := utc("2025-01-12 00:00:00")
	for at := cron.Next(utc("2025-01-04 12:00:00")); at.Before(end); at = cron.Next(at) {
		days = append(days, at.Weekday())
	}
	return days
}

func TestAStepAcrossSundayCountsItOnce(t *testing.T) {
	for expr, want := range map[string]string{
		"0 0 * * FRI-TUE/2":                  "[Sunday Tuesday Friday]",
		"0 0 * * wed,,fri-2/2":               "[Sunday Tuesday Wednesday Friday]",
		"TZ=Etc/UTC 0 0 * * SAT-WED/3,1-2":   "[Monday Tuesday Saturday]",
		"0 0 * * */2":                        "[Sunday Tuesday Thursday Saturday]",
		"0 0 6 * FRI-TUE/4":                  "[Monday Tuesday Friday]",
		"CRON_TZ=Etc/UTC 0 0 * * MON-SUN/2 ": "[Sunday Monday Wednesday Friday]",
	} {
		assert.Equal(t, want, fmt.Sprint(daysOf(must(schedule.ParseCron(expr)))), expr)
	}
}

func TestEveryWeekdayRangeTakesEachNthDay(t *testing.T) {
	for from := range 8 {
		for length := 3; length <= 7; length++ {
			for step := 1; step < length; step++ {
				var want []time.Weekday
				for day := from; day < from+length; day += step {
					want = append(want, time.Weekday(day%7))
				}
				expr := fmt.Sprintf("0 0 * * %d-%d/%d", from, (from+length-1)%7, step)
				assert.ElementsMatch(t, want, daysOf(must(schedule.ParseCron(expr))), expr)
			}
		}
	}
}

func TestAZoneThatCannotBeLoadedPointsToTzdata(t *testing.T) {
	_, err := schedule.ParseCron("CRON_TZ=Europe/Atlantis @daily")
	require.ErrorContains(t, err, `import _ "time/tzdata"`)
	assert.NotContains(t, err.Error(), "minute hour")
}
