package main

import (
	"fmt"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/budget"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	budgetPeriod = time.Second / 60
	budgetFrame  = 4 * time.Millisecond // the frame's own work
	budgetWork   = 2 * time.Second
)

func burn(d time.Duration) {
	for begin := time.Now(); time.Since(begin) < d; { //nolint:revive // this is the work
	}
}

// slicer gets a function to call until it returns true.
type slicer func(a *tactus.App, slice func() (done bool))

func sliceByBudget(a *tactus.App, slice func() bool) { app.Require(a, budget.Plugin).Add(slice) }

func sliceByPosts(a *tactus.App, slice func() bool) {
	check(a.Time.Post(func() {
		if !slice() {
			sliceByPosts(a, slice)
		}
	}))
}

// fillFrames works in slices of the given length beside the frames, until budgetWork
// is done or 4 s have passed. It returns the share of the spare time that the work got,
// and the share of frames that began over a millisecond late.
func fillFrames(length time.Duration, by slicer) (used, late figure) {
	a, stop := start(app.Config{Plugins: []app.Plugin{budget.Plugin}})
	defer stop()
	defer a.Time.KeepAwake()()
	var frames, lateFrames float64
	a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		if frames++; f.RealDelta > budgetPeriod+time.Millisecond {
			lateFrames++
		}
		burn(budgetFrame)
	})
	var done time.Duration
	by(a, func() bool {
		burn(length)
		if done += length; done >= budgetWork {
			a.Quit()
		}
		return done >= budgetWork
	})
	begin := time.Now()
	runFor(a, 4*time.Second)
	spare := float64(time.Since(begin)) - frames*float64(budgetFrame)
	used = percent(float64(done) / spare)
	done = budgetWork // so that Stop has no chain of posts to finish
	return used, percent(lateFrames / frames)
}

// benchBudget tries the longest slices that the docs advise, too.
func benchBudget(t *table) {
	for _, length := range []time.Duration{50 * time.Microsecond, time.Millisecond} {
		used, late := fillFrames(length, sliceByBudget)
		postsUsed, postsLate := fillFrames(length, sliceByPosts)
		slices := fmt.Sprint("slices of ", length, ": ")
		t.add(slices+"spare time used", used.text, "a post for each", postsUsed.text, "", true, "≥ 80%", used.value >= 0.8)
		t.add(slices+"frames late", late.text, "a post for each", postsLate.text, "", true, "< 1%", late.value < 0.01)
	}
}
