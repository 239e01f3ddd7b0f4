package profile_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// newGame starts an app whose path finding stalls in frame 42. Its clock is a
// manual one, so that the times are the same on every run.
func newGame(clock *tactustest.Clock) *tactus.App {
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{profile.Plugin},
		Settings: []app.Setting{profile.Plugin.Configure(func(c *profile.Config) { c.Callbacks = true })},
		Clock:    clock,
	})
	if err == nil {
		err = a.Start(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		if clock.Advance(time.Millisecond); f.Number == 42 {
			clock.Advance(25 * time.Millisecond)
		}
	}, timeplugin.Named("paths"))
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { clock.Advance(4 * time.Millisecond) }, timeplugin.Named("draw"))
	return a
}

func ExampleProfiler_Summary() {
	a := newGame(tactustest.NewClock(time.Time{}))
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	for range 100 {
		a.Time.Step(16)
	}
	fmt.Println(app.Require(a, profile.Plugin).Summary())
	// Output:
	// 100 frames, 1 over budget
	// time       mean    p95  p99  max
	// work       5.25ms  5ms  5ms  30ms
	// animate    1.25ms  1ms  1ms  26ms
	//   "paths"  1.25ms  1ms  1ms  26ms
	// render     4ms     4ms  4ms  4ms
	//   "draw"   4ms     4ms  4ms  4ms
	// slowest: frame 42 took 30ms of 16.7ms; "paths" took 26ms
}

func ExampleProfiler_OnSlow() {
	a := newGame(tactustest.NewClock(time.Time{}))
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	app.Require(a, profile.Plugin).OnSlow(func(slow profile.SlowFrame) { fmt.Println(slow) })
	for range 100 {
		a.Time.Step(16)
	}
	// Output: frame 42 took 30ms of 16.7ms; "paths" took 26ms
}

// A zone names a part of a callback, and takes the blame if that part is slow.
func Example_zone() {
	clock := tactustest.NewClock(time.Time{})
	a := newGame(clock)
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	search := func() { clock.Advance(20 * time.Millisecond) }

	app.Require(a, profile.Plugin).OnSlow(func(slow profile.SlowFrame) { fmt.Println(slow) })
	a.Time.OnFrame(tactus.Layout, func(tactus.Frame) {
		defer a.Time.Zone("search").End()
		search()
	}, timeplugin.Named("enemies"))
	a.Time.Step(16)
	// Output: frame 1 took 25ms of 16.7ms; "search" took 20ms
}

func ExampleProfiler_WriteTrace() {
	a := newGame(tactustest.NewClock(time.Time{}))
	if err := a.Stop(context.Background()); err != nil {
		log.Fatal(err)
	}
	if err := app.Require(a, profile.Plugin).WriteTrace(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"displayTimeUnit":"ms","traceEvents":[
	// {"name":"process_name","ph":"M","ts":0,"pid":1,"tid":1,"args":{"name":"tactus"}},
	// {"name":"thread_name","ph":"M","ts":0,"pid":1,"tid":1,"args":{"name":"frames"}}
	// ]}
}
