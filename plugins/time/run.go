package timeplugin

import (
	"context"
	"fmt"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/timer"
)

// Run drives a started app in real time until ctx ends or the app quits, and
// then returns nil. It leaves the app started, so after ctx it can be stepped
// or run again. tactus's Run wraps it in Start and Stop. Owner only.
func (l *Loop) Run(ctx context.Context) error {
	if state := l.ctx.State(); state != app.Started {
		return fmt.Errorf("tactus: the loop's Run on an app that is %s; call it between Start and Stop", state)
	}
	l.enter("Run")
	defer l.leave()

	waiter := l.newWaiter()
	defer waiter.Close()
	d, err := l.Attach(Host{Wake: waiter.Interrupt})
	if err != nil {
		return err
	}
	defer d.Detach()
	d.onAppClock = true
	defer context.AfterFunc(ctx, waiter.Interrupt)()

	var next time.Time
	for ctx.Err() == nil {
		now := next // if the wait ended early, the frame is made ready for then
		if !d.early {
			now = l.clock.Now()
		}
		_, next = d.tick(now, Render)
		if l.isQuitting() {
			break
		}
		if d.wantsFrames && d.planned <= l.rates.full.interval() {
			// Nothing can bring this frame forward, so wakes and posts need not
			// cost a wake-up.
			l.link.attentive.Store(true)
		}
		d.early = waiter.Wait(next)
	}
	return nil
}

func (l *Loop) newWaiter() timer.Waiter {
	if mock, ok := l.mockClock(); ok {
		return timer.NewMock(mock)
	}
	// The system clock has no monotonic reading in a synctest bubble, whose fake
	// time no kernel timer follows.
	realTime := l.systemClock && l.origin != l.origin.Round(0)
	if realTime && l.cfg.Pacing != Portable {
		waiter, err := timer.NewPrecise(l.cfg.Pacing == Spin)
		if err == nil {
			return waiter
		}
		l.ctx.Logger().Debug("using portable pacing", "reason", err)
	}
	return timer.NewPortable(l.clock.Now)
}
