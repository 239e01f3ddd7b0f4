package main

import (
	"context"
	"log"
	"runtime"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/stats"
)

// contender does one batch of work, and returns how many operations that was.
type contender func() (ops int)

// race lets the contenders take turns for so many rounds, after one to warm up,
// and returns each one's median time per operation.
func race(rounds int, contenders ...contender) []figure {
	times := make([][]float64, len(contenders))
	for round := range rounds + 1 {
		for i, run := range contenders {
			runtime.GC() // so that none pays for another's garbage
			start := time.Now()
			ops := run()
			if took := time.Since(start); round > 0 {
				times[i] = append(times[i], float64(took)/float64(ops))
			}
		}
	}
	medians := make([]figure, len(contenders))
	for i := range times {
		medians[i] = nanos(stats.Quantile(times[i], 0.5))
	}
	return medians
}

// repeat makes a contender of n calls.
func repeat(n int, op func()) contender {
	return func() int {
		for range n {
			op()
		}
		return n
	}
}

// allocations returns the allocations per operation of a warmed-up contender.
// It takes the least of three batches, because the runtime allocates too.
func allocations(run contender) figure {
	run()
	least := -1.0
	for range 3 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		ops := run()
		runtime.ReadMemStats(&after)
		if n := float64(after.Mallocs-before.Mallocs) / float64(ops); least < 0 || n < least {
			least = n
		}
	}
	return figure{least, round3(least)}
}

// liveBytes returns the memory that heap objects and goroutine stacks hold.
func liveBytes() float64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc + m.StackInuse)
}

// start returns a started app on the system clock.
func start(cfg app.Config) (a *tactus.App, stop func()) {
	a, err := tactus.New(cfg)
	check(err)
	check(a.Start(context.Background()))
	return a, func() { check(a.Stop(context.Background())) }
}

// runFor runs a started app in real time.
func runFor(a *tactus.App, d time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), d)
	defer cancel()
	check(a.Time.Run(ctx))
}

func check(err error) {
	if err != nil {
		log.Fatalln("bench:", err)
	}
}
