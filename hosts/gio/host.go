package gio

import (
	"cmp"
	"image/color"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// host turns Gio's events into input and ticks. Owner only.
type host struct {
	feeder

	app     *tactus.App
	options Options
	driver  *timeplugin.Driver
	waker   *hostkit.Waker
	stall   stall
	ops     op.Ops
	widgets Canvas // apart from ops, so that a panic in them spoils only their picture

	window  *hostkit.Visibility
	focused bool
}

func newHost(a *tactus.App, options *Options, waker *hostkit.Waker) (*host, error) {
	h := &host{app: a, options: *cmp.Or(options, new(Options)), waker: waker}
	h.window = hostkit.NewVisibility(a, h.options.RunHidden)
	if h.options.Widgets == nil { // widgets alone keep Gio's own white, which its themes expect
		h.options.Canvas = cmp.Or(h.options.Canvas, new(Canvas))
	}
	var err error
	h.driver, err = a.Time.Attach(timeplugin.Host{
		Wake: waker.Wake, Presents: true, VSync: h.options.VSync, Smooth: true, CheckVSync: true,
	})
	if err != nil {
		return nil, err
	}
	h.connect(a.Input, h.options.Widgets != nil)
	return h, nil
}

func (h *host) detach() { h.driver.Detach() }

// onEvent answers any event. concealed is what the window system says of the window.
func (h *host) onEvent(e event.Event, concealed bool) {
	if e, ok := e.(gioapp.FrameEvent); ok {
		h.stall.onFrame()
		h.window.SetHidden(concealed)
		h.onFrame(e)
		return
	}
	if h.waker.Owed() {
		h.stall.onRefusal(time.Now())
	}
	h.window.SetHidden(concealed || h.stall.stalled)
	h.onOtherEvent()
}

func (h *host) setFocused(focused bool) {
	if focused && !h.focused {
		h.driver.SetVSync(h.options.VSync) // a window that was covered may have had no refreshes
	}
	h.focused = focused
}

// onFrame answers a FrameEvent. Gio sends one for each input too, so it is a tick
// and not always a frame.
func (h *host) onFrame(e gioapp.FrameEvent) {
	gtx := gioapp.NewContext(&h.ops, e)
	canvas := h.options.Canvas
	if canvas != nil {
		canvas.window = layout.Context{Constraints: gtx.Constraints, Metric: gtx.Metric, Now: gtx.Now}
	}
	h.feedFirst(gtx)
	next := h.tick(e.Now)

	if canvas != nil {
		paint.Fill(gtx.Ops, color.NRGBA{A: 0xff})
		canvas.addTo(gtx.Ops)
	}
	if h.options.Widgets != nil { // each time, for Gio forgets a widget that misses one event
		h.widgets.window = gtx
		zone := h.app.Time.Zone("Widgets")
		h.app.Report("Options.Widgets", try(func() { h.options.Widgets(h.widgets.Begin()) }))
		zone.End()
		h.widgets.addTo(gtx.Ops)
	}
	h.feedRest(gtx)

	if h.driver.WantsFrames() && h.driver.VSync() {
		next = e.Now // Gio waits for the refresh
	}
	for _, at := range [...]time.Time{next, h.keyboard.nextRelease()} {
		if !at.IsZero() {
			gtx.Execute(op.InvalidateCmd{At: at}) // Gio keeps the earliest, of the widgets' too
		}
	}
	e.Frame(gtx.Ops)
}

// onOtherEvent keeps posts and signals going in a hidden window, which may get no
// FrameEvent.
func (h *host) onOtherEvent() {
	if h.window.Hidden() {
		h.tick(time.Now())
	}
}

func (h *host) tick(now time.Time) (next time.Time) {
	h.waker.Answer()
	_, next = h.driver.Tick(now)
	deadline := next
	if !next.IsZero() && !h.window.Hidden() {
		deadline = next.Add(frameOverdue) // Gio is asked for that frame, and this is in case it sends none
	}
	h.waker.WakeAt(deadline)
	return next
}
