package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	maxLoadDuration = time.Hour // every frame's times are kept
	joinTimeout     = 30 * time.Second
	warmUp          = time.Second
)

// load is what a run with -duration measures. The loop fills it in. Lost time is game
// time that was thrown away, lateness is how late a frame began, drops are connections
// that were ended for a fault since the start, and the heap is what survives a collection.
type load struct {
	elapsed           time.Duration
	rooms, players    int64
	steps, overruns   int
	lost              time.Duration
	work, late        []time.Duration // of each frame
	snapshots, drops  int64
	heapFrom, heapEnd uint64
}

// measureLoad waits for the bots to join, watches for duration or until ctx ends,
// and writes a summary. It runs off the loop.
func measureLoad(ctx context.Context, a *tactus.App, crowd *bots, o options, out io.Writer) error {
	srv := app.Require(a, serverPlugin)
	for deadline := time.Now().Add(joinTimeout); ctx.Err() == nil && srv.arena.playerCount.Load() < int64(o.bots); {
		if time.Now().After(deadline) {
			return fmt.Errorf("only %d of %d bots joined in %v; the last error was: %w",
				srv.arena.playerCount.Load(), o.bots, joinTimeout, crowd.err())
		}
		sleep(ctx, 20*time.Millisecond)
	}

	// The samples have their full size from the start, so they are in both heap figures.
	frames := int((o.duration + time.Second).Seconds() * a.Time.Rate().FPS)
	l := &load{work: make([]time.Duration, 0, frames), late: make([]time.Duration, 0, frames)}
	sleep(ctx, warmUp)
	l.heapFrom = liveHeap()

	// These calls outlast ctx, so that a run that is cut short still has a summary.
	calls, cancel := context.WithTimeout(context.Background(), o.duration+joinTimeout)
	defer cancel()
	finish, err := timeplugin.Call(calls, a.Time, func() (func() (*load, error), error) { return l.begin(a, crowd), nil })
	if err != nil {
		return err
	}
	sleep(ctx, o.duration)
	if _, err := timeplugin.Call(calls, a.Time, finish); err != nil {
		return err
	}
	l.heapEnd = liveHeap()
	l.print(out)
	return nil
}

// begin and the finish that it returns are for the loop only.
func (l *load) begin(a *tactus.App, crowd *bots) (finish func() (*load, error)) {
	srv := app.Require(a, serverPlugin)
	snapshots := crowd.snapshots.Load()
	stopFrames := a.Time.Measure(func(m timeplugin.Measurement) {
		l.work, l.late = append(l.work, m.Work), append(l.late, m.Late)
	})
	stopSteps := app.Require(a, fixedstep.Plugin).Measure(func(m fixedstep.Measurement) {
		if m.Name == "rooms" {
			l.elapsed += a.Time.Snapshot().RealDelta
			l.steps, l.lost = l.steps+m.Batch.Steps, l.lost+m.Batch.Lost
			if m.Batch.Overrun {
				l.overruns++
			}
		}
	})
	return func() (*load, error) {
		stopFrames()
		stopSteps()
		l.snapshots = crowd.snapshots.Load() - snapshots
		l.rooms, l.players, l.drops = srv.arena.roomCount.Load(), srv.arena.playerCount.Load(), srv.drops()
		return l, nil
	}
}

func (l *load) print(out io.Writer) {
	const mebibyte = 1 << 20
	seconds := max(l.elapsed, time.Millisecond).Seconds()
	fmt.Fprintf(out, "load        %d rooms, %d clients, %.1f s, %d cores\n", l.rooms, l.players, seconds, runtime.GOMAXPROCS(0))
	fmt.Fprintf(out, "steps       %d (%.2f a second)\n", l.steps, float64(l.steps)/seconds)
	fmt.Fprintf(out, "lost time   %v, %d overruns\n", l.lost, l.overruns)
	fmt.Fprintf(out, "frame time  %s\n", percentiles(l.work))
	fmt.Fprintf(out, "lateness    %s\n", percentiles(l.late))
	fmt.Fprintf(out, "snapshots   %d received (%.2f a second for each client)\n", l.snapshots, float64(l.snapshots)/seconds/float64(max(l.players, 1)))
	fmt.Fprintf(out, "drops       %d\n", l.drops)
	fmt.Fprintf(out, "heap        %.1f MiB at the start, %.1f MiB at the end\n", float64(l.heapFrom)/mebibyte, float64(l.heapEnd)/mebibyte)
}

func percentiles(samples []time.Duration) string {
	if len(samples) == 0 {
		return "no frames"
	}
	slices.Sort(samples)
	at := func(percent int) time.Duration { return samples[(len(samples)*percent-1)/100].Round(time.Microsecond) }
	return fmt.Sprintf("p50 %v, p99 %v, max %v", at(50), at(99), at(100))
}

// liveHeap collects first, so that garbage does not pass for growth.
func liveHeap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
