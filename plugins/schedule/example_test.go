package schedule_test

import (
	"context"
	"fmt"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
)

// started returns an app for the examples to step, and its scheduler.
func started(plugins ...app.Plugin) (*tactus.App, *schedule.Scheduler) {
	a, err := tactus.New(app.Config{Plugins: append(plugins, schedule.Plugin), Logger: quiet})
	if err == nil {
		err = a.Start(context.Background())
	}
	if err != nil {
		panic(err)
	}
	return a, app.Require(a, schedule.Plugin)
}

func stop(a *tactus.App) {
	if err := a.Stop(context.Background()); err != nil {
		panic(err)
	}
}

func ExampleScheduler_After() {
	a, s := started()
	defer stop(a)

	s.After(time.Second, func() { fmt.Println("the spell is ready") })
	s.After(time.Second, func() { fmt.Println("the toast fades") }, schedule.On(schedule.Real))
	fuse := s.After(time.Second, func() { fmt.Println("boom") })
	fmt.Println("defused:", fuse.Cancel())

	a.Time.SetScale(0.5) // slow motion
	a.Time.Step(1000)
	a.Time.Step(1000)
	// Output:
	// defused: true
	// the toast fades
	// the spell is ready
}

// A cycle whose rate comes from its plugin's config.
func ExampleScheduler_Cycle() {
	type Config struct{ ThinkHz float64 }
	defaults := func() Config { return Config{ThinkHz: 10} }
	ai := app.DefineWith("ai", defaults, func(c *app.Context, cfg Config) (schedule.Timer, error) {
		return app.Require(c, schedule.Plugin).Cycle(schedule.Hz(cfg.ThinkHz), func(run schedule.Run) {
			fmt.Println("thinking after", run.Since, "having missed", run.Missed)
		})
	}, schedule.Plugin)

	a, _ := started(ai)
	defer stop(a)
	a.Time.Step(100)
	a.Time.Step(350)
	// Output:
	// thinking after 100ms having missed 0
	// thinking after 350ms having missed 2
}

func ExampleScheduler_Effect() {
	a, s := started()
	defer stop(a)

	health := 100
	_, err := s.Effect(schedule.Every(time.Second), 5*time.Second, func(run schedule.Run) {
		health -= 10 * (1 + run.Missed)
	}, schedule.Named("poison"))
	if err != nil {
		panic(err)
	}
	for range 100 {
		a.Time.Step(100)
	}
	fmt.Println(health)
	// Output: 50
}

func ExampleScheduler_Send() {
	a, s := started()
	defer stop(a)

	for _, move := range []struct{ player, to string }{{"red", "a4"}, {"red", "b6"}, {"blue", "h1"}} {
		if err := s.Send(move.player, func() { fmt.Println("frame", a.Time.Snapshot().Number, move) }); err != nil {
			panic(err)
		}
	}
	a.Time.Step(16)
	a.Time.Step(16)
	// Output:
	// frame 1 {red a4}
	// frame 1 {blue h1}
	// frame 2 {red b6}
}

func ExampleGo() {
	a, s := started()
	defer stop(a)

	findPath := func(context.Context) ([]string, error) { return []string{"gate", "bridge"}, nil }
	_, err := schedule.Go(s, findPath, func(path []string, err error) {
		fmt.Println(path, err) // on the owner, so it needs no lock
	})
	if err == nil {
		err = s.Settle(context.Background()) // a running app need not wait
	}
	if err != nil {
		panic(err)
	}
	// Output: [gate bridge] <nil>
}

func ExampleScheduler_Cron() {
	a, s := started()
	defer stop(a)

	_, err := s.Cron("CRON_TZ=Asia/Tokyo 0 4 * * *", func(run schedule.CronRun) {
		fmt.Println("daily rewards:", run.Count)
	}, schedule.Named("rewards"))
	if err != nil {
		panic(err)
	}
	a.Clock.Advance(72 * time.Hour)
	a.Time.Step(16)
	// Output: daily rewards: 3
}

func ExampleParseCron() {
	cron, err := schedule.ParseCron("CRON_TZ=America/Los_Angeles 0 2 * * *")
	if err != nil {
		panic(err)
	}
	first := cron.Next(time.Date(2025, time.March, 8, 20, 0, 0, 0, time.UTC))
	fmt.Println(first) // 02:00 is skipped that night, so this is 03:00 there
	fmt.Println(cron.Next(first))
	// Output:
	// 2025-03-09 10:00:00 +0000 UTC
	// 2025-03-10 09:00:00 +0000 UTC
}
