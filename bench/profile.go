package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/bench/internal/cputime"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/profile"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func profileBenchmarks() []benchmark {
	return []benchmark{
		{"profile", "what the profiler adds to a frame with work in all six phases", benchProfile},
		{"inspect", "what an open inspector page costs an app at 60 Hz with 100 callbacks, 100 scopes and 1,000 timers", benchInspect},
	}
}

func benchProfile(t *table) {
	const frames, many = 2000, 100
	stepping := func(callbacks int, cfg app.Config) (contender, func()) {
		a, stop := start(cfg)
		for i, fn := range counters(callbacks) {
			a.Time.OnFrame(timeplugin.Phase(i*6/callbacks), fn)
		}
		return repeat(frames, func() { a.Time.Step(16) }), stop
	}
	profiled := func(callbacks bool) app.Config {
		return app.Config{
			Plugins:  []app.Plugin{profile.Plugin},
			Settings: []app.Setting{profile.Plugin.Configure(func(c *profile.Config) { c.Callbacks = callbacks })},
		}
	}

	bare, stopBare := stepping(6, app.Config{})
	defer stopBare()
	byPhase, stopByPhase := stepping(6, profiled(false))
	defer stopByPhase()
	r := race(101, byPhase, bare)
	t.atMost("added a frame, by phase", nanos(r[0].value-r[1].value), nanos(500))
	t.atMost("allocations a frame, by phase", allocations(byPhase), count(0))

	coarse, stopCoarse := stepping(many, profiled(false))
	defer stopCoarse()
	fine, stopFine := stepping(many, profiled(true))
	defer stopFine()
	r = race(15, fine, coarse)
	t.atMost("added a callback, by name", nanos((r[0].value-r[1].value)/many), nanos(120))
	t.atMost("allocations a frame, by name", allocations(fine), count(0))

	a, stop := start(app.Config{})
	defer stop()
	r = race(51, func() int {
		const zones = 100_000
		for range zones {
			a.Time.Zone("paths").End()
		}
		return zones
	})
	t.atMost("a Zone while nobody listens", r[0], nanos(3))
}

// benchInspect counts the whole process's CPU time, so the profiler, the server and even
// the page's HTTP client are in the figure.
func benchInspect(t *table) {
	const span = 3 * time.Second
	cpuShare := func(addr string) float64 {
		cfg := app.Config{Plugins: []app.Plugin{scope.Plugin}, Logger: slog.New(slog.DiscardHandler)}
		if addr != "" {
			cfg.Plugins = append(cfg.Plugins, inspect.Plugin)
			cfg.Settings = []app.Setting{inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = addr })}
		}
		a, stop := start(cfg)
		defer stop()
		a.Time.KeepAwake()
		for i, fn := range counters(100) {
			s := app.Require(a, scope.Plugin).New(fmt.Sprint("enemy ", i))
			s.OnFrame(timeplugin.Phase(i%6), fn)
			for range 10 {
				s.After(time.Hour, func() {})
			}
		}
		ctx, closePage := context.WithCancel(context.Background())
		var page sync.WaitGroup
		if addr != "" {
			url := app.Require(a, inspect.Plugin).URL()
			page.Go(func() { pollAsThePageDoes(ctx, url, a.Time) })
		}
		defer page.Wait()
		defer closePage()
		before := cputime.Used()
		runFor(a, span)
		return float64(cputime.Used()-before) / float64(span)
	}
	without := cpuShare("")
	t.atMost("added to each frame's interval, all panels open", percent(cpuShare("127.0.0.1:0")-without), percent(0.02))
}

func pollAsThePageDoes(ctx context.Context, url string, loop *timeplugin.Loop) {
	get := func(query string, frame uint64) {
		request, err := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodGet, fmt.Sprint(url, query, frame), nil)
		check(err)
		response, err := http.DefaultClient.Do(request)
		check(err)
		_, err = io.Copy(io.Discard, response.Body)
		check(errors.Join(err, response.Body.Close()))
		if response.StatusCode != http.StatusOK {
			check(errors.New("the inspector answered " + response.Status))
		}
	}
	for polls, seen := 0, uint64(0); ctx.Err() == nil; polls++ {
		get("&get=status&open=plugins&open=callbacks&open=scopes&open=schedule&open=games&after=", seen)
		if seen = loop.Snapshot().Number; polls%4 == 0 {
			get("&get=frame&number=", seen-1)
		}
		time.Sleep(250 * time.Millisecond)
	}
}
