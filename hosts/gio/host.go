package gio

import (
	"cmp"
	"image/color"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// host turns Gio's events into input and ticks. Owner only.
type host struct {
	feeder

	app    *tactus.App
	driver *timeplugin.Driver
	canvas *Canvas
	waker  *waker
	ops    op.Ops
	hidden bool
}

func newHost(a *tactus.App, canvas *Canvas, waker *waker) (*host, error) {
	// No vsync: Gio may not wait for the display at all, and cannot tell its rate.
	driver, err := a.Time.Attach(timeplugin.Host{Wake: waker.wake})
	if err != nil {
		return nil, err
	}
	h := &host{app: a, driver: driver, canvas: cmp.Or(canvas, new(Canvas)), waker: waker}
	h.connect(a.Input)
	return h, nil
}

func (h *host) detach() { h.driver.Detach() }

func (h *host) setHidden(hidden bool) {
	switch {
	case hidden == h.hidden:
	case hidden:
		h.app.Lifecycle.Push(lifecycle.Background)
	default:
		h.app.Lifecycle.Pop(lifecycle.Background)
	}
	h.hidden = hidden
}

// onFrame answers a FrameEvent. Gio sends one for each input too, so it is a tick
// and not always a frame.
func (h *host) onFrame(e gioapp.FrameEvent) {
	gtx := gioapp.NewContext(&h.ops, e)
	h.feed(gtx)
	h.canvas.window = layout.Context{Constraints: gtx.Constraints, Metric: gtx.Metric, Now: gtx.Now}
	next := h.tick(e.Now)
	if due := h.keyboard.nextRelease(); !due.IsZero() && (next.IsZero() || due.Before(next)) {
		next = due
	}
	if !next.IsZero() {
		gtx.Execute(op.InvalidateCmd{At: next})
	}
	paint.Fill(gtx.Ops, color.NRGBA{A: 0xff})
	h.canvas.addTo(gtx.Ops)
	e.Frame(gtx.Ops)
}

// onOtherEvent keeps posts and signals going in a hidden window, which may get no
// FrameEvent.
func (h *host) onOtherEvent() {
	if h.hidden {
		h.tick(time.Now())
	}
}

func (h *host) tick(now time.Time) (next time.Time) {
	h.waker.answer()
	_, next = h.driver.Tick(now)
	if h.hidden && !next.IsZero() {
		h.waker.wakeAfter(next.Sub(now))
	}
	return next
}
