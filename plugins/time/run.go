package timeplugin

import (
	"context"
	"fmt"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/timer"
)

// Run drives a started app in real time until ctx ends or the app quits, and
// then returns nil. It leaves the app started, so after ctx it can be stepped
// or run again. tactus's Run wraps it in Start and Stop. Owner only.
func (l *Loop) Run(ctx context.Context) error {
	if state := l.ctx.State(); state != app.Started {
		return fmt.Errorf("tactus: the loop's Run on an app that is %s; call it between Start and Stop", state)
	}
	l.enter("Run") // which panics inside a callback
	l.leave()
	defer seam.Of(l.ctx).Hold(ctx)()

	sleeper, pacing := l.newSleeper()
	defer sleeper.Close()
	driver, err := l.Attach(Host{Wake: sleeper.Interrupt})
	if err != nil {
		return err
	}
	defer driver.Detach()
	defer context.AfterFunc(ctx, sleeper.Interrupt)()
	rate := l.Rate()
	l.ctx.Logger().Debug("running", "fps", rate.FPS, "mode", rate.Mode, "pacing", pacing)

	var next time.Time
	for driver.run = onTime; ctx.Err() == nil; {
		if driver.run == onTime {
			next = l.clock.now()
		}
		_, next = driver.Tick(next)
		switch driver.run = onTime; {
		case driver.WantsFrames():
			if sleeper.UntilFrame(next) {
				driver.run = early
			}
		case l.quit.Load():
			return nil
		default:
			sleeper.Rest(next)
		}
	}
	return nil
}

// runState says whether a driver is Run's, whose stamps are readings of the app's clock.
type runState uint8

const (
	notRun runState = iota
	onTime
	// The wait ended a moment before the stamp, on purpose, so that the tick's own
	// work is done by the time that the frame is due.
	early
)

// awaitStamp returns once the tick's stamp has come true. No callback runs before that.
func (d *Driver) awaitStamp() {
	if d.run == early {
		timer.SpinUntil(d.stamps.last)
	}
}

// newSleeper returns how Run waits, and the best pacing that this can give.
func (l *Loop) newSleeper() (*timer.Sleeper, Pacing) {
	if mock, ok := l.clock.mock(); ok {
		return timer.NewMockSleeper(mock), Portable
	}
	if !timer.HasPrecise || !l.clock.isRealTime() {
		return timer.NewSleeper(l.clock.now, nil), Portable
	}
	if l.cfg.Pacing == Portable {
		return timer.NewSleeper(nil, nil), Portable
	}
	return timer.NewSleeper(nil, func() timer.Waiter {
		precise, err := timer.NewPrecise(l.cfg.Pacing == Spin)
		if err != nil {
			l.ctx.Logger().Debug("using portable pacing", "reason", err)
		}
		return precise
	}), l.cfg.Pacing
}
