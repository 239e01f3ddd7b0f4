package profile

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// collector asks the runtime what the garbage collector has done. The runtime keeps
// its last 256 cycles, so frames that come on time need not ask.
type collector struct {
	now   func() time.Duration // the loop's MeasureClock
	stats debug.GCStats

	cpu        [1]metrics.Sample
	cpuSeen    float64
	cyclesSeen int64
	cycleCPU   time.Duration // the mean of the cycles before the last look
}

// followsRealTime reports whether the runtime's times mean anything on an app's
// clock. On a test's clock they do not, nor in a synctest bubble, which has no
// monotonic reading.
func followsRealTime(clock app.Clock) bool {
	now := clock.Now()
	return now != now.Round(0) && time.Since(now.Round(0)).Abs() < time.Second
}

// eachPause visits the cycles that ended from one time to another, oldest first. The
// runtime adds up the two pauses of a cycle, and dates them by the second.
func (c *collector) eachPause(from, to time.Duration, visit func(start, duration time.Duration)) {
	if c.now == nil {
		return
	}
	debug.ReadGCStats(&c.stats)
	wall, now := time.Now(), c.now()
	for i := len(c.stats.Pause) - 1; i >= 0; i-- {
		if end := now - wall.Sub(c.stats.PauseEnd[i]); end >= from && end <= to {
			visit(end-c.stats.Pause[i], c.stats.Pause[i])
		}
	}
}

func (c *collector) slices(from, to time.Duration) (pauses []seam.Slice) {
	c.eachPause(from, to, func(start, duration time.Duration) {
		pauses = append(pauses, seam.Slice{Name: "GC pause", Kind: collectorName, Start: start, Duration: duration, Self: duration, Track: seam.CollectorTrack})
	})
	return pauses
}

// took estimates for how long the collector kept the loop from running: its pauses
// or, if that is more, the time that its marking took of every core.
func (c *collector) took(from, to time.Duration) time.Duration {
	var paused time.Duration
	cycles := 0
	c.eachPause(from, to, func(_, duration time.Duration) {
		paused += duration
		cycles++
	})
	if cycles == 0 {
		return 0
	}
	if fresh := c.stats.NumGC - c.cyclesSeen; fresh > 0 {
		c.cpu[0].Name = "/cpu/classes/gc/total:cpu-seconds"
		metrics.Read(c.cpu[:])
		cpu := c.cpu[0].Value.Float64()
		c.cycleCPU = time.Duration((cpu - c.cpuSeen) / float64(fresh) * float64(time.Second))
		c.cpuSeen, c.cyclesSeen = cpu, c.stats.NumGC
	}
	return max(paused, time.Duration(cycles)*c.cycleCPU/time.Duration(runtime.GOMAXPROCS(0)))
}
