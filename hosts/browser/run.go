//go:build js && wasm

package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/plugins/cues"
)

// Options adjusts [Run]. Every field may be left unset.
type Options struct {
	// Canvas is what the app draws on, and where it hears the pointer. Unset, as
	// for an app that moves the page's own elements, the window stands in for it.
	Canvas *Canvas
	// CaptureWheel keeps the wheel from scrolling the page while it is over the
	// canvas. The app hears the wheel either way.
	CaptureWheel bool
	// UnfocusedFPS limits the rate while the page is visible without the focus,
	// from 1 to 1000. Unset, there is no such limit.
	UnfocusedFPS float64
	// Pressure reports the Compute Pressure API's states as heat. That is the
	// processor's load, so a busy but cool machine reports it too.
	Pressure bool
	// NoAudio leaves the cues plugin's sink as it is.
	NoAudio bool
	// NoOverlay keeps the backquote key from opening the overlay.
	NoOverlay bool
}

func (o Options) validate() error {
	var errs []error
	if o.Canvas != nil && !o.Canvas.element.Truthy() {
		errs = append(errs, errors.New("the canvas has no element; get Options.Canvas from FindCanvas"))
	}
	if o.UnfocusedFPS != 0 && !(o.UnfocusedFPS >= 1 && o.UnfocusedFPS <= 1000) {
		errs = append(errs, app.BadField("Options.UnfocusedFPS", o.UnfocusedFPS, "0 (no limit), or from 1 to 1000"))
	}
	return errors.Join(errs...)
}

// Run starts the app, drives it from the page until ctx ends or the app quits,
// and stops it. Either way of ending gives nil. By then every listener, observer
// and timer is gone from the page; the canvas keeps its last picture. If the
// options are wrong or there is no page, the app is not started. Owner only.
func Run(ctx context.Context, a *tactus.App, options Options) error {
	if a == nil {
		return errors.New("tactus: browser.Run with a nil app; pass the result of tactus.New")
	}
	if err := errors.Join(options.validate(), checkPage()); err != nil {
		return fmt.Errorf("tactus: cannot run in the browser: %w", err)
	}
	h := &host{app: a, options: options}
	// After Stop, which still delivers signals and silences the sink.
	defer h.release()
	return a.RunWith(ctx, h.drive)
}

// host is one run of an app in the page.
type host struct {
	scope

	app     *tactus.App
	options Options
	errands *errands
	focus   focus
	pads    gamepads
	overlay *overlay // nil with NoOverlay
}

// connect ties the app to everything in the page but its frames.
func (h *host) connect(wake func()) {
	h.errands = newErrands(h.app.Time)
	h.watchVisibility()
	h.watchFocus()
	h.watchKeys()
	h.watchGamepads(wake)
	h.watchPointers(h.watchSize())
	if h.options.Pressure {
		h.watchPressure()
	}
	if sounds, ok := lookUp(h.app, cues.Plugin); ok && !h.options.NoAudio {
		h.playCues(sounds)
	}
	if !h.options.NoOverlay {
		h.overlay = newOverlay(h.app)
		h.onRelease(h.overlay.hide)
	}
}

// lookUp is app.Require for a plugin that the app may lack.
func lookUp[A, C any](a *tactus.App, p *app.Def[A, C]) (api A, ok bool) {
	err := guard.Run(func() { api = app.Require(a, p) })
	return api, err == nil
}
