package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/tactus/tactus/internal/seam"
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
	// Callbacks are the frame callbacks, and Zones all other named code, such as
	// timers and posts. Each list has the highest mean first. A time includes all that
	// ran within it, so inline steppers are also part of the callback "fixedstep".
	Callbacks, Steppers, Zones []NamedStats
	// Slow lists the slow frames, oldest first.
	Slow []SlowFrame
}

// Stats summarises one time over many frames. Percentiles are by nearest rank.
type Stats struct {
	Mean, P95, P99, Max time.Duration
}

// NamedStats is the time per frame of the code with one name.
type NamedStats struct {
	Name string
	// Kind is set in Summary.Zones, to a word such as "timer", "post" or "zone".
	Kind string
	// Phase is where it ran. Posts and work between frames count as Input.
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
	r.addNames(&s)
	return s
}

func (r recording) addNames(summary *Summary) {
	perFrame, totals := make(map[identity][]time.Duration), make(map[identity]time.Duration)
	for i := range r.frames {
		clear(totals)
		for _, s := range r.spansOf(&r.frames[i]) {
			id := s.name.identity
			id.place = place(id.place.phase())
			totals[id] += s.duration
		}
		for id, total := range totals {
			perFrame[id] = append(perFrame[id], total)
		}
	}
	for id, times := range perFrame {
		named := NamedStats{Name: id.text, Phase: id.place.phase(), Frames: len(times), Stats: statsOf(times)}
		switch id.kind {
		case seam.KindCallback:
			summary.Callbacks = append(summary.Callbacks, named)
		case seam.KindStepper:
			summary.Steppers = append(summary.Steppers, named)
		default:
			named.Kind = id.kind
			summary.Zones = append(summary.Zones, named)
		}
	}
	for _, list := range [][]NamedStats{summary.Callbacks, summary.Steppers, summary.Zones} {
		slices.SortFunc(list, func(a, b NamedStats) int {
			return cmp.Or(cmp.Compare(b.Mean, a.Mean), cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
		})
	}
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
	late := 0
	for _, slow := range s.Slow {
		if slow.Cause != OwnWork {
			late++
		}
	}
	fmt.Fprintf(&out, "%d frames, %d over budget", s.Frames, len(s.Slow)-late)
	if late > 0 {
		fmt.Fprintf(&out, ", %d late", late)
	}
	out.WriteByte('\n')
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
	for _, zone := range s.Zones {
		row(fmt.Sprintf("%s %q", zone.Kind, zone.Name), zone.Stats)
	}
	table.Flush()
	if len(s.Slow) > 0 {
		fmt.Fprintln(&out, "slowest:", s.slowest())
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (s Summary) slowest() SlowFrame {
	return slices.MaxFunc(s.Slow, func(a, b SlowFrame) int { return cmp.Compare(a.length(), b.length()) })
}

// length is about how long the frame kept its user waiting.
func (s SlowFrame) length() time.Duration {
	if s.Cause == OwnWork {
		return s.Work
	}
	return max(s.Budget+s.Late, s.Took)
}

// rounded keeps three significant digits.
func rounded(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}
