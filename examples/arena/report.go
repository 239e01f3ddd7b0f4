package main

import (
	"context"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/profile"
	"github.com/tactus/tactus/plugins/schedule"
)

var reportPlugin = app.DefineWith("report", reportDefaults, newReport, schedule.Plugin, profile.Plugin, serverPlugin)

// newReport logs the server's state by the calendar. The job runs off the loop,
// because a log can block, and reads only what is safe from there.
func newReport(c *app.Context, cfg reportConfig) (schedule.Timer, error) {
	srv, profiler := app.Require(c, serverPlugin), app.Require(c, profile.Plugin)
	report := func(ctx context.Context, _ schedule.CronRun) error {
		recent := profiler.Summary()
		c.Logger().InfoContext(ctx, "report",
			"rooms", srv.arena.roomCount.Load(), "players", srv.arena.playerCount.Load(),
			"finished", srv.arena.matches[finished].Load(), "drops", srv.drops(),
			"frame_p99", recent.Work.P99, "slow_frames", len(recent.Slow))
		if len(recent.Slow) > 0 {
			c.Logger().WarnContext(ctx, "slow frame", "latest", recent.Slow[len(recent.Slow)-1].String())
		}
		return nil
	}
	return app.Require(c, schedule.Plugin).BackgroundCron(cfg.Cron, report, schedule.Named("report"))
}
