package schedule

import (
	"slices"
	"strconv"
	"strings"

	cron "github.com/netresearch/go-cron"
)

// weekdayBits returns the days of a weekday field that parser has accepted. The
// parser counts Sunday twice, as 7 and as 0, when a step crosses it, and so reads
// FRI-TUE/2 as Friday, Sunday and Monday.
func weekdayBits(parser cron.Parser, field string) (days uint64) {
	for part := range strings.SplitSeq(field, ",") {
		span, stride, _ := strings.Cut(part, "/")
		first, last, _ := strings.Cut(span, "-")
		from, to := weekday(first), weekday(last)
		if step, err := strconv.Atoi(stride); err == nil && to >= 0 && from > to {
			for day := from; day <= to+7; day += step {
				days |= 1 << (day % 7)
			}
			continue
		}
		parsed, _ := parser.Parse("* * * * " + part) // only an empty part fails
		if fields, ok := parsed.(*cron.SpecSchedule); ok {
			days |= fields.Dow
		}
	}
	return days
}

// weekday returns the number of a day, or -1.
func weekday(text string) int {
	if number, err := strconv.Atoi(text); err == nil {
		return number
	}
	return slices.Index([]string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"}, strings.ToUpper(text))
}
