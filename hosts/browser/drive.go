//go:build js && wasm

package browser

import (
	"context"
	"math"
	"syscall/js"
	"time"

	"github.com/tactus/tactus/hosts/hostkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// drive is the owner's loop. Go runs every ready goroutine before a callback
// returns to the page, so a frame still runs inside its animation frame.
func (h *host) drive(ctx context.Context) error {
	waker := hostkit.NewWaker()
	wake := waker.Wake
	driver, err := h.app.Time.Attach(timeplugin.Host{Wake: wake, VSync: true, Smooth: true})
	if err != nil {
		return err
	}
	defer driver.Detach()
	ticks := newTicks(&h.scope)
	defer ticks.cancel()
	h.connect(wake)

	wake()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-h.app.Done():
			return nil
		case stamp := <-ticks.stamps:
			h.tick(driver, ticks, stamp)
		case <-waker.Woken():
			if h.app.Time.IsPaused() || h.focus.Hidden() {
				h.tick(driver, ticks, pageTime())
			} else {
				ticks.onRefresh()
			}
		case <-h.pads.due():
			h.pollGamepads()
		}
	}
}

// tick runs one tick, and arranges the next.
func (h *host) tick(driver *timeplugin.Driver, ticks *ticks, stamp time.Duration) {
	now := ticks.take(stamp)
	h.pollGamepads()
	_, next := driver.Tick(now)
	switch {
	case driver.WantsFrames() && !h.focus.Hidden():
		ticks.onRefresh()
	case !next.IsZero():
		ticks.after(next.Sub(origin) - pageTime())
	}

	h.followTyping()
	resting := !driver.WantsFrames()
	h.pads.pollBetweenTicks(resting && !h.focus.Hidden())
	if resting && h.overlay != nil {
		h.overlay.showRest() // no frame will come to do so
	}
}

// origin stands for the page's time 0. The driver only reads gaps.
var origin = time.Unix(0, 0)

// pageTime reads the clock that stamps animation frames.
func pageTime() time.Duration {
	return fromMilliseconds(window().Get("performance").Call("now").Float())
}

func fromMilliseconds(ms float64) time.Duration {
	return time.Duration(math.Round(ms * float64(time.Millisecond)))
}

func toMilliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// ticks asks the page for one tick at a time: an animation frame, or a timeout.
// That is the page's timeout and not Go's, which would not let the page run at
// all if it were due already.
type ticks struct {
	stamps chan time.Duration
	last   time.Duration

	refreshed, timedOut js.Func
	frameID, timeoutID  js.Value // undefined unless it is pending
}

func newTicks(s *scope) *ticks {
	t := &ticks{stamps: make(chan time.Duration, 1)}
	t.refreshed = s.callback(func(stamp js.Value) { t.offer(fromMilliseconds(stamp.Float())) })
	t.timedOut = s.callback(func(js.Value) { t.offer(pageTime()) })
	return t
}

// offer never blocks, since the page's callbacks call it.
func (t *ticks) offer(stamp time.Duration) {
	select {
	case t.stamps <- stamp:
	default:
	}
}

func (t *ticks) onRefresh() {
	if t.frameID.IsUndefined() {
		t.cancel()
		t.frameID = window().Call("requestAnimationFrame", t.refreshed)
	}
}

func (t *ticks) after(delay time.Duration) {
	t.cancel()
	// A longer delay overflows, and fires at once.
	t.timeoutID = window().Call("setTimeout", t.timedOut, min(math.Ceil(toMilliseconds(delay)), math.MaxInt32))
}

// take ends the wait for a tick, and returns its time. A refresh is stamped with
// when it began, which can be before a tick that came in between.
func (t *ticks) take(stamp time.Duration) time.Time {
	t.cancel()
	t.last = max(t.last, stamp)
	return origin.Add(t.last)
}

func (t *ticks) cancel() {
	if !t.frameID.IsUndefined() {
		window().Call("cancelAnimationFrame", t.frameID)
	}
	if !t.timeoutID.IsUndefined() {
		window().Call("clearTimeout", t.timeoutID)
	}
	t.frameID, t.timeoutID = js.Undefined(), js.Undefined()
	select {
	case <-t.stamps:
	default:
	}
}
