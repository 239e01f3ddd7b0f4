package profile

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/offloop"
)

// summaryLog logs a summary every Config.LogEvery. Frames set it off, so it never
// wakes a sleeping loop. The work is done off the loop, because summarising
// allocates and a log can block.
type summaryLog struct {
	profiler *Profiler
	begun    bool
	since    time.Duration // on the loop's MeasureClock
	writer   offloop.Group
	writing  atomic.Bool
}

func (l *summaryLog) endFrame(start time.Duration) {
	if !l.begun {
		l.begun, l.since = true, start
	}
	if start-l.since >= l.profiler.cfg.LogEvery && !l.writing.Swap(true) {
		l.since = start
		l.writer.Go("profile summary", l.write)
	}
}

func (l *summaryLog) write() {
	defer l.writing.Store(false)
	s := l.profiler.Summary()
	attrs := []any{"frames", s.Frames, "slow", len(s.Slow), s.Work.attr("work"), s.Late.attr("late")}
	if len(s.Slow) > 0 {
		attrs = append(attrs, "slowest", s.slowest().String())
	}
	l.profiler.ctx.Logger().Info("frame summary", attrs...)
}

func (s Stats) attr(name string) slog.Attr {
	return slog.Group(name, "mean", rounded(s.Mean), "p95", rounded(s.P95), "p99", rounded(s.P99), "max", rounded(s.Max))
}
