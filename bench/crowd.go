package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/bench/internal/cputime"
	"github.com/tactus/tactus/internal/stats"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const crowdPeriod = time.Second / 60

// member is one loop of a crowd, which calls frame 60 times a second until ctx ends.
type member func(ctx context.Context, frame func(timeplugin.Frame))

func tactusMember(ctx context.Context, frame func(timeplugin.Frame)) {
	a, stop := start(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.IdleFPS = 0 })}})
	defer stop()
	a.Time.OnFrame(timeplugin.Animate, frame)
	check(a.Time.Run(ctx))
}

// tickerMember does not select on the context, which would make the baseline slower.
func tickerMember(ctx context.Context, frame func(timeplugin.Frame)) {
	ticker := time.NewTicker(crowdPeriod)
	defer ticker.Stop()
	for ctx.Err() == nil {
		<-ticker.C
		frame(timeplugin.Frame{})
	}
}

type crowdResult struct{ fps, cpu, descriptors float64 }

// runCrowd starts the members at random times within a period, as rooms open on a
// server, and measures them once all have settled.
func runCrowd(size int, run member) crowdResult {
	ctx, cancel := context.WithCancel(context.Background())
	var members sync.WaitGroup
	defer members.Wait()
	defer cancel()
	frames := make([]struct {
		atomic.Int64
		_ [56]byte // a cache line each
	}, size)
	for i := range frames {
		members.Go(func() {
			time.Sleep(rand.N(crowdPeriod))
			run(ctx, func(timeplugin.Frame) {
				burn(200 * time.Nanosecond)
				frames[i].Add(1)
			})
		})
	}
	total := func() (n float64) {
		for i := range frames {
			n += float64(frames[i].Load())
		}
		return n
	}
	for i := range frames {
		for frames[i].Load() == 0 {
			time.Sleep(crowdPeriod)
		}
	}
	runtime.GC()
	time.Sleep(200 * time.Millisecond)

	begin, framesBefore, cpuBefore := time.Now(), total(), cputime.Used()
	time.Sleep(2 * time.Second)
	cpu, span := cputime.Used()-cpuBefore, time.Since(begin).Seconds()
	fps := (total() - framesBefore) / float64(size) / span
	open, _ := os.ReadDir("/proc/self/fd") // none where the system does not list them
	return crowdResult{fps: fps, cpu: cpu.Seconds() / span, descriptors: float64(len(open))}
}

// benchCrowd includes 4 and 5 apps, between which precise pacing ends.
func benchCrowd(t *table) {
	for _, size := range []int{4, 5, 100, 1000, 5000} {
		var ours, theirs []float64
		fps, descriptors := 60.0, 0.0
		for range 5 {
			r := runCrowd(size, tactusMember)
			ours, theirs = append(ours, r.cpu), append(theirs, runCrowd(size, tickerMember).cpu)
			fps, descriptors = min(fps, r.fps), max(descriptors, r.descriptors)
		}
		apps := fmt.Sprintf("%d apps: ", size)
		t.within(apps+"CPU", percent(stats.Quantile(ours, 0.5)), "a goroutine and Ticker each", percent(stats.Quantile(theirs, 0.5)), 1.5)
		t.atMost(apps+"frames short of 60 a second", percent(1-fps/60), percent(0.01))
		t.atMost(apps+"descriptors", count(descriptors), count(49))
	}
}
