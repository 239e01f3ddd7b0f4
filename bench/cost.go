package main

import (
	"compress/gzip"
	"fmt"
	"log/slog"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func costBenchmarks() []benchmark {
	return []benchmark{
		{"pixi", "dispatch beside PixiJS, under node", benchPixi},
		{"app", "creating, starting and stopping an app", benchApp},
		{"size", "what tactus adds to a stripped binary", benchSize},
		{"scaling", "time and memory per item at 1x, 10x and 100x the work", benchScaling},
	}
}

func benchApp(t *table) {
	cycle := repeat(2000, func() {
		_, stop := start(app.Config{})
		stop()
	})
	t.plain("time, with the default plugins", race(15, cycle)[0])
	t.plain("allocations", allocations(cycle))

	stops := make([]func(), 2000)
	before := liveBytes()
	for i := range stops {
		_, stops[i] = start(app.Config{})
	}
	t.plain("memory while it lives", kilobytes((liveBytes()-before)/float64(len(stops))))
	for _, stop := range stops {
		stop()
	}
}

func kilobytes(bytes float64) figure { return figure{bytes, round3(bytes/1e3) + " kB"} }

func benchSize(t *table) {
	dir, err := os.MkdirTemp("", "tactus-bench-")
	check(err)
	defer os.RemoveAll(dir)
	size := func(program, goos, goarch string) (plain, zipped float64) {
		path := filepath.Join(dir, program)
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "github.com/tactus/tactus/bench/testdata/"+program)
		build.Env, build.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch), os.Stderr
		check(build.Run())
		binary, err := os.ReadFile(path)
		check(err)
		var compressed strings.Builder
		zipper := gzip.NewWriter(&compressed)
		_, err = zipper.Write(binary)
		check(err)
		check(zipper.Close())
		return float64(len(binary)), float64(compressed.Len())
	}
	for _, target := range [][2]string{{runtime.GOOS, runtime.GOARCH}, {"js", "wasm"}} {
		ours, oursZipped := size("tactus", target[0], target[1])
		bare, bareZipped := size("ticker", target[0], target[1])
		name := target[0] + "/" + target[1]
		t.within(name, megabytes(ours), "a ticker and fmt", megabytes(bare), 0)
		t.within(name+", gzipped", megabytes(oursZipped), "a ticker and fmt", megabytes(bareZipped), 0)
	}
}

// workload sets up n items, and returns a contender that counts them as operations.
type workload func(n int) (run contender, stop func())

func benchScaling(t *table) {
	for _, w := range []struct {
		name string
		base int
		make workload
	}{
		{"callback", 1000, callbacksWorkload}, {"timer", 1000, timersWorkload}, {"room", 1000, roomsWorkload}, {"plugin", 100, pluginsWorkload},
	} {
		var runs []contender
		var memory []figure
		var stops []func()
		for _, n := range []int{w.base, 10 * w.base, 100 * w.base} {
			before := liveBytes()
			run, stop := w.make(n)
			run()
			bytes := (liveBytes() - before) / float64(n)
			runs, stops, memory = append(runs, run), append(stops, stop), append(memory, figure{bytes, fmt.Sprint(math.Round(bytes), " B")})
		}
		times := race(11, runs...)
		for i, n := range []int{10 * w.base, 100 * w.base} {
			// Growth with the work would show as 10x and 100x. Caches account for up to 2x.
			beside := fmt.Sprint("among ", w.base)
			t.within(fmt.Sprint("time a ", w.name, " among ", n), times[i+1], beside, times[0], 2)
			t.within(fmt.Sprint("memory a ", w.name, " among ", n), memory[i+1], beside, memory[0], 2)
		}
		for _, stop := range stops {
			stop()
		}
	}
}

// batchOf repeats an operation on n items until it has covered total of them.
func batchOf(n, total int, op func()) contender {
	return func() int { return n * repeat(total/n, op)() }
}

func callbacksWorkload(n int) (contender, func()) {
	frame, stop := frameOf(counters(n), 1)
	return batchOf(n, 2_000_000, func() { frame() }), stop
}

// Each timer sets itself again, so n stay pending and each fires once in 100 frames.
func timersWorkload(n int) (contender, func()) {
	a, stop := start(app.Config{Plugins: []app.Plugin{schedule.Plugin}, Logger: slog.New(slog.DiscardHandler)})
	scheduler := app.Require(a, schedule.Plugin)
	var again func()
	again = func() { scheduler.After(100*time.Millisecond, again) }
	for i := range n {
		scheduler.After(time.Duration(i%100+1)*time.Millisecond, again)
	}
	frames := repeat(100, func() { a.Time.Step(1) })
	return batchOf(n, 200_000, func() { frames() }), stop
}

func roomsWorkload(n int) (contender, func()) {
	a, stop := start(app.Config{Plugins: []app.Plugin{fixedstep.Plugin}})
	ages := make([]*time.Duration, n)
	for i := range ages {
		ages[i] = new(time.Duration)
	}
	var pool fixedstep.Pool[*time.Duration]
	_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 50, Step: func(step fixedstep.Step) {
		check(pool.ForEach(ages, step, func(age *time.Duration, step fixedstep.Step) error {
			*age += step.Delta
			return nil
		}))
	}})
	check(err)
	return batchOf(n, 2_000_000, func() { a.Time.Step(20) }), stop
}

// Each plugin depends on the one before it. One app stays alive, to be weighed.
func pluginsWorkload(n int) (contender, func()) {
	var last app.Plugin = timeplugin.Plugin
	for i := range n {
		last = app.Define(fmt.Sprint("plugin ", i), func(c *app.Context) (*timeplugin.Loop, error) {
			return app.Require(c, timeplugin.Plugin), nil
		}, timeplugin.Plugin, last)
	}
	cfg := app.Config{Plugins: []app.Plugin{last}}
	_, stop := start(cfg)
	return batchOf(n, 20_000, func() {
		_, stop := start(cfg)
		stop()
	}), stop
}
