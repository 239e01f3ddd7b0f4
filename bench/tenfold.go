package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// bulkJob does something to n things in a new app.
type bulkJob struct {
	name string
	n    int
	run  func(a *tactus.App, n int)
}

// benchTenfold looks for quadratic work, which would take ten times as long in one large
// app as in ten small ones. Sorting, caches and the collector account for up to 2.5.
func benchTenfold(t *table) {
	cfg := app.Config{Plugins: []app.Plugin{scope.Plugin, fixedstep.Plugin}, Logger: slog.New(slog.DiscardHandler)}
	for _, job := range append(loopJobs(), pluginJobs()...) {
		among := func(n int) contender {
			return batchOf(n, 10*job.n, func() {
				a, stop := start(cfg)
				defer stop()
				job.run(a, n)
			})
		}
		r := race(11, among(10*job.n), among(job.n))
		t.within(fmt.Sprint("each of ", 10*job.n, " ", job.name), r[0], fmt.Sprint("of ", job.n), r[1], 2.5)
	}
}

func frames(a *tactus.App, n int) { repeat(n, func() { a.Time.Step(1) })() }

// addAndRemove adds n things, runs a frame, and removes them, oldest first.
func addAndRemove(a *tactus.App, n int, add func(name string) (remove func())) {
	removers := make([]func(), n)
	for i := range removers {
		removers[i] = add(strconv.Itoa(i))
	}
	frames(a, 1)
	a.Time.Why()
	for _, remove := range removers {
		remove()
	}
	frames(a, 1)
}

func loopJobs() []bulkJob {
	return []bulkJob{
		{"signals, each with a deadline of its own", 2000, func(a *tactus.App, n int) {
			for i := range n {
				a.Time.NewSignal("bench", func() {}).RaiseAfter(time.Duration(i+1) * time.Millisecond)
			}
			frames(a, n)
		}},
		{"inboxes", 2000, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(name string) func() {
				inbox := timeplugin.NewInbox(a, name, 1, func(int) {})
				inbox.Put(1)
				return inbox.Close
			})
		}},
		{"requests", 2000, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(string) func() {
				request, remove := a.Time.OnDemand(timeplugin.Layout, func(timeplugin.Frame) {})
				request()
				return remove
			})
		}},
		{"named holds", 2000, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(name string) func() { return a.Time.KeepAwake(timeplugin.Named(name)) })
		}},
		{"limits", 200, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(name string) func() {
				lift, err := a.Time.Limit(name, 30)
				check(err)
				return lift
			})
		}},
		{"pause reasons", 2000, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(name string) func() {
				a.Lifecycle.Push(lifecycle.Reason(name))
				return func() { a.Lifecycle.Pop(lifecycle.Reason(name)) }
			})
		}},
	}
}

func pluginJobs() []bulkJob {
	return []bulkJob{
		{"cycles, listed and cancelled", 2000, func(a *tactus.App, n int) {
			s := app.Require(a, schedule.Plugin)
			a.Time.Once(timeplugin.Render, func(timeplugin.Frame) { s.List() })
			addAndRemove(a, n, func(name string) func() {
				cycle, err := s.Cycle(schedule.EveryFrame(), func(schedule.Run) {}, schedule.Named(name))
				check(err)
				return func() { cycle.Cancel() }
			})
		}},
		{"keys with a task each", 2000, func(a *tactus.App, n int) {
			for i := range n {
				check(app.Require(a, schedule.Plugin).Send(strconv.Itoa(i), func() {}))
			}
			frames(a, n/100)
		}},
		{"off-loop jobs", 400, func(a *tactus.App, n int) {
			s := app.Require(a, schedule.Plugin)
			for range n {
				_, err := schedule.Go(s, func(context.Context) (int, error) { return 0, nil }, func(int, error) {})
				check(err)
			}
			check(s.Settle(context.Background()))
		}},
		{"scopes with a timer each, rescaled and closed", 2000, func(a *tactus.App, n int) {
			root := app.Require(a, scope.Plugin)
			a.Time.Once(timeplugin.Render, func(timeplugin.Frame) { root.SetScale(2) })
			addAndRemove(a, n, func(name string) func() {
				s := root.New(name)
				s.After(time.Hour, func() {})
				return s.Close
			})
		}},
		{"steppers", 1000, func(a *tactus.App, n int) {
			addAndRemove(a, n, func(name string) func() {
				remove, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: name, Hz: 1000, Step: func(fixedstep.Step) {}})
				check(err)
				return remove
			})
		}},
		{"entries of a config file", 1000, func(_ *tactus.App, n int) { readScores(n) }},
	}
}

func readScores(n int) {
	var text strings.Builder
	text.WriteString("board:\n  scores:\n")
	for i := range n {
		fmt.Fprintf(&text, "    player%d: %d\n", i, i)
	}
	dir, err := os.MkdirTemp("", "tactus-bench-")
	check(err)
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "board.yaml")
	check(os.WriteFile(path, []byte(text.String()), 0o600))

	type board struct{ Scores map[string]int }
	plugin := app.DefineWith("board", nil, func(_ *app.Context, b board) (board, error) { return b, nil })
	_, stop := start(app.Config{Plugins: []app.Plugin{plugin}, Settings: []app.Setting{config.File(path)}})
	stop()
}
