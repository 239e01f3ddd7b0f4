//go:build js && wasm

package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/cues"
	timeplugin "github.com/tactus/tactus/plugins/time"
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
	// RunHidden keeps the app running while the page is hidden, on timeouts, which a
	// browser may slow to one a second or less. Unset, a hidden page is paused.
	RunHidden bool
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
	if o.UnfocusedFPS != 0 && !nanos.ValidRate(o.UnfocusedFPS) {
		errs = append(errs, app.BadField("Options.UnfocusedFPS", o.UnfocusedFPS, "0 (no limit), or "+nanos.RateRange))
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

// maxErrands bounds the errands that wait for a tick.
const maxErrands = 65536

// errands carries work from the page's callbacks to the owner, where its error
// goes to OnError.
type errands = timeplugin.Inbox[func() error]

// host is one run of an app in the page.
type host struct {
	scope

	app      *tactus.App
	options  Options
	errands  *errands
	focus    focus
	keys     keyboard
	field    field
	pointers pointers
	pads     gamepads
	overlay  *overlay // nil with NoOverlay
}

// report hands an error from one of the page's callbacks to OnError.
func (h *host) report(err error) {
	if err != nil {
		h.errands.Put(func() error { return err })
	}
}

// connect ties the app to everything in the page but its frames.
func (h *host) connect(wake func()) {
	h.errands = timeplugin.NewInbox(h.app, "browser", maxErrands, func(errand func() error) { h.app.Report("browser", errand()) })
	h.watchVisibility(wake)
	h.watchFocus()
	h.watchKeys()
	h.watchGamepads(wake)
	area := h.watchSize()
	h.watchPointers(area)
	h.watchField(area)
	h.listen(window(), h.paste, "paste")
	if h.options.Pressure {
		h.watchPressure()
	}
	if sounds, ok := app.Lookup(h.app, cues.Plugin); ok && !h.options.NoAudio {
		h.playCues(sounds)
	}
	if set := seam.Of(h.app.App).Preferences.SetReducedMotion; set != nil {
		h.watchReducedMotion(set)
	}
	if !h.options.NoOverlay {
		h.overlay = newOverlay(h.app, h.options.Canvas)
		h.onRelease(h.overlay.hide)
	}
}
