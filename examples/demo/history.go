package main

import (
	"fmt"
	"io"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/stats"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// keptFrames bounds the history: at least the last nine minutes at 120 fps.
const keptFrames = 1 << 16

// frame is what the history keeps of one frame.
type frame struct {
	at, gap, work, late time.Duration
	fps                 float64
	reason              string // of the change that it was the first to show
}

// history measures the run.
type history struct {
	recent []frame
	frames int
	phases [6]time.Duration
	reason string
}

var historyPlugin = app.Define("history", func(c *app.Context) (*history, error) {
	h, loop := new(history), app.Require(c, timeplugin.Plugin)
	loop.OnRate(func(change timeplugin.RateChange) { h.reason = change.Reason.String() })
	loop.Measure(func(m timeplugin.Measurement) { h.add(m, loop.Rate().FPS) })
	return h, nil
}, timeplugin.Plugin)

func (h *history) add(m timeplugin.Measurement, fps float64) {
	if len(h.recent) == 2*keptFrames {
		h.recent = append(h.recent[:0], h.recent[keptFrames:]...)
	}
	h.recent = append(h.recent, frame{at: m.Frame.Uptime, gap: m.Frame.RealDelta, work: m.Work, late: m.Late, fps: fps, reason: h.reason})
	h.reason = ""
	h.frames++
	for p, took := range m.Phases {
		h.phases[p] += took
	}
}

func (h *history) summarise(out io.Writer) {
	if h.frames < 2 {
		fmt.Fprintf(out, "\nframes    %d, too few to measure\n", h.frames)
		return
	}
	var late []time.Duration
	for _, f := range h.recent[1:] {
		late = append(late, f.late)
	}
	span := h.recent[len(h.recent)-1].at
	fmt.Fprintf(out, "\nframes    %d in %.2f s\n", h.frames, span.Seconds())
	fmt.Fprintf(out, "rate      %.1f fps on average\n", float64(h.frames-1)/span.Seconds())
	fmt.Fprintf(out, "lateness  p50 %s, p99 %s\n", micros(stats.Quantile(late, 0.5)), micros(stats.Quantile(late, 0.99)))
	fmt.Fprintln(out, "mean time per phase")
	for p, total := range h.phases {
		fmt.Fprintf(out, "  %-8v%11s\n", timeplugin.Phase(p), micros(total/time.Duration(h.frames)))
	}
}

func micros(d time.Duration) string {
	return fmt.Sprintf("%.1f µs", float64(d)/float64(time.Microsecond))
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
