package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/tactus/tactus/internal/stats"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Summary describes the frames that a [Profiler] holds.
type Summary struct {
	// Frames counts them.
	Frames int
	// Work is a frame's time less that of tools, and Late is how long after its
	// due time it began.
	Work, Late Stats
	// Posts is the time in posted functions, and Phases that in each phase.
	Posts  Stats
	Phases [phaseCount]Stats
	// Callbacks and Steppers have the highest mean first. Inline steppers are also
	// part of the callback "fixedstep".
	Callbacks, Steppers []NamedStats
	// Slow lists the frames over budget, oldest first.
	Slow []SlowFrame
}

// Stats summarises one time over many frames. Percentiles are by nearest rank.
type Stats struct {
	Mean, P95, P99, Max time.Duration
}

// NamedStats is the time per frame of the callbacks or steppers with one name.
type NamedStats struct {
	Name  string
	Phase timeplugin.Phase
	// Frames counts the frames in which they were recorded, which Stats is over.
	Frames int
	Stats
}

// Summary summarises the recording. It allocates, so it is not for every frame.
// Safe from any goroutine, and after Stop.
func (p *Profiler) Summary() Summary {
	r := p.history.copy()
	times := make([]time.Duration, len(r.frames))
	over := func(pick func(*frame) time.Duration) Stats {
		for i := range r.frames {
			times[i] = pick(&r.frames[i])
		}
		return statsOf(times)
	}
	s := Summary{
		Frames: len(r.frames),
		Work:   over(func(f *frame) time.Duration { return f.work }),
		Late:   over(func(f *frame) time.Duration { return f.late }),
		Posts:  over(func(f *frame) time.Duration { return f.posts }),
	}
	for phase := range s.Phases {
		s.Phases[phase] = over(func(f *frame) time.Duration { return f.phases[phase] })
	}
	for i := range r.frames {
		if f := &r.frames[i]; f.isSlow() {
			s.Slow = append(s.Slow, f.slowFrame())
		}
	}
	s.Callbacks, s.Steppers = r.byName()
	return s
}

func (r recording) byName() (callbacks, steppers []NamedStats) {
	perFrame, totals := make(map[identity][]time.Duration), make(map[identity]time.Duration)
	for i := range r.frames {
		clear(totals)
		for _, s := range r.spansOf(&r.frames[i]) {
			totals[s.identity()] += s.duration
		}
		for id, total := range totals {
			perFrame[id] = append(perFrame[id], total)
		}
	}
	for id, times := range perFrame {
		named := NamedStats{Name: id.name, Phase: id.phase, Frames: len(times), Stats: statsOf(times)}
		if id.isStepper {
			steppers = append(steppers, named)
		} else {
			callbacks = append(callbacks, named)
		}
	}
	costliest := func(a, b NamedStats) int {
		return cmp.Or(cmp.Compare(b.Mean, a.Mean), cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.Name, b.Name))
	}
	slices.SortFunc(callbacks, costliest)
	slices.SortFunc(steppers, costliest)
	return callbacks, steppers
}

func statsOf(times []time.Duration) Stats {
	if len(times) == 0 {
		return Stats{}
	}
	var sum time.Duration
	for _, t := range times {
		sum += t
	}
	return Stats{
		Mean: sum / time.Duration(len(times)),
		P95:  stats.Quantile(times, 0.95),
		P99:  stats.Quantile(times, 0.99),
		Max:  slices.Max(times),
	}
}

// String lays s out as a table, without what took no time, and ends with the
// slowest frame.
func (s Summary) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%d frames, %d over budget\n", s.Frames, len(s.Slow))
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "time\tmean\tp95\tp99\tmax")
	row := func(name string, times Stats) {
		if times.Max > 0 {
			fmt.Fprintf(table, "%s\t%v\t%v\t%v\t%v\n", name, rounded(times.Mean), rounded(times.P95), rounded(times.P99), rounded(times.Max))
		}
	}
	row("late", s.Late)
	row("work", s.Work)
	row(postsName, s.Posts)
	for i, times := range s.Phases {
		row(timeplugin.Phase(i).String(), times)
		for _, callback := range s.Callbacks {
			if callback.Phase == timeplugin.Phase(i) {
				row(fmt.Sprintf("  %q", callback.Name), callback.Stats)
			}
		}
	}
	for _, stepper := range s.Steppers {
		row(fmt.Sprintf("stepper %q", stepper.Name), stepper.Stats)
	}
	table.Flush()
	if len(s.Slow) > 0 {
		fmt.Fprintln(&out, "slowest:", s.slowest())
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (s Summary) slowest() SlowFrame {
	return slices.MaxFunc(s.Slow, func(a, b SlowFrame) int { return cmp.Compare(a.Work, b.Work) })
}

// rounded keeps three significant digits.
func rounded(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}
