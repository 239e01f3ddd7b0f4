package tactustest

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// Frames steps n frames at the app's current rate, and moves the wall clock along.
// Like Step, it runs in a pause. It ends early if the app quits. Owner only.
func (a *App) Frames(n int) {
	for ; n > 0 && !a.hasQuit(); n-- {
		a.frame(a.nextInterval())
	}
}

// Advance steps frames at the app's current rate until exactly d has passed, and
// moves the wall clock along. The last frame is cut short where d is no whole
// number of them. It ends early if the app quits. Owner only.
func (a *App) Advance(d time.Duration) {
	a.tb.Helper()
	if d < 0 {
		a.tb.Fatalf("tactustest: Advance(%v); time cannot run backwards, so pass 0 or more", d)
	}
	for d > 0 && !a.hasQuit() {
		delta := a.nextInterval()
		if delta > d-time.Microsecond { // what is left is rounding, not another frame
			delta = d
		}
		a.frame(delta)
		d -= delta
	}
}

// Frame moves the wall clock on by delta, and steps one frame of that length. One
// under a microsecond fails the test, because Frame(16) is 16 ns. Owner only.
func (a *App) Frame(delta time.Duration) {
	a.tb.Helper()
	if delta > 0 && delta < time.Microsecond {
		a.tb.Fatalf("tactustest: Frame(%[1]v); it takes a duration, such as %[1]d * time.Millisecond", delta)
	}
	a.frame(delta)
}

func (a *App) frame(delta time.Duration) {
	switch {
	case a.display != nil:
		if !a.display.driver.WantsFrames() {
			seam.Of(a.Time).Now() // so that the step comes after the rest, and not before it
		}
		a.Wall.Suspend(delta) // The step passes this time, so the display must not pass it again.
	case a.Wall != nil:
		a.Wall.Advance(delta)
	}
	a.Time.StepDuration(delta)
}

func (a *App) nextInterval() time.Duration {
	exact := float64(time.Second)/a.Time.Rate().FPS + a.carry
	whole := math.Round(exact)
	a.carry = exact - whole
	return time.Duration(whole)
}

func (a *App) hasQuit() bool {
	select {
	case <-a.Done():
		return true
	default:
		return false
	}
}
