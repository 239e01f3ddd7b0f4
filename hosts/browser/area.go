//go:build js && wasm

package browser

import (
	"fmt"
	"math"
	"sync/atomic"
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// area is what the input plugin calls the window: the canvas, or the whole page.
type area struct {
	in     *input.Input
	canvas *Canvas  // nil for the page
	target js.Value // where pointer events come
	box    atomic.Pointer[box]
	// The canvas's size in device pixels, as last reported. Only callbacks use it.
	deviceWidth, deviceHeight float64
}

// box is an area's size in CSS pixels, and the padding before it.
type box struct{ left, top, width, height, pixelRatio float64 }

// pixels returns the size in device pixels.
func (b *box) pixels() (width, height float64) {
	return max(1, math.Round(b.width*b.pixelRatio)), max(1, math.Round(b.height*b.pixelRatio))
}

func (h *host) watchSize() *area {
	a := &area{in: h.app.Input, canvas: h.options.Canvas, target: document().Get("documentElement")}
	a.box.Store(new(box))
	measure := func(js.Value) { a.measure() }
	// Needed with a canvas too: Chromium may report a new pixel ratio by this event alone.
	h.listen(window(), measure, "resize")
	if a.canvas != nil {
		a.target = a.canvas.element
		a.canvas.sizedByRun = true
		a.canvas.holdLayout()
		observer := window().Get("ResizeObserver").New(h.callback(func(entries js.Value) {
			if sizes := entries.Index(0).Get("devicePixelContentBoxSize"); sizes.Truthy() {
				a.deviceWidth, a.deviceHeight = number(sizes.Index(0), "inlineSize"), number(sizes.Index(0), "blockSize")
			}
			a.measure()
		}))
		if try(func() { observer.Call("observe", a.target, map[string]any{"box": "device-pixel-content-box"}) }) != nil {
			observer.Call("observe", a.target) // Safari has no such box
		}
		h.onRelease(func() { observer.Call("disconnect") })
		// A reset of the GPU leaves a 2D canvas blank, even while the app sleeps.
		h.listen(a.target, func(js.Value) { h.app.Time.RequestFrame() }, "contextrestored")
		h.onRelease(h.app.Time.OnFrame(timeplugin.Input, a.fitter(), timeplugin.Named("browser.Canvas")))
	}
	h.watchPixelRatio(a.measure)
	a.measure()
	return a
}

// watchPixelRatio hears of a zoom, or a move to another display. A media query
// only tells that one ratio has ended, so each change needs the next query.
func (h *host) watchPixelRatio(changed func()) {
	var query scope
	var watch func()
	watch = func() {
		current := window().Call("matchMedia", fmt.Sprintf("(resolution: %vdppx)", pixelRatio()))
		query.listen(current, func(js.Value) {
			query.release()
			watch()
			changed()
		}, "change")
	}
	watch()
	h.onRelease(query.release)
}

func pixelRatio() float64 { return window().Get("devicePixelRatio").Float() }

// measure feeds the area's size if that has changed. Input refuses an area with
// nothing in it, and the last size then stays.
func (a *area) measure() {
	b := box{width: number(window(), "innerWidth"), height: number(window(), "innerHeight"), pixelRatio: pixelRatio()}
	if a.canvas != nil {
		b = contentBox(a.target)
		b.snapTo(a.deviceWidth, a.deviceHeight)
	}
	if b != *a.box.Load() && a.in.Resize(b.width, b.height, b.pixelRatio) == nil {
		a.box.Store(&b)
	}
}

func contentBox(element js.Value) box {
	style := window().Call("getComputedStyle", element)
	padding := func(side string) float64 { return window().Call("parseFloat", style.Get("padding"+side)).Float() }
	b := box{left: padding("Left"), top: padding("Top"), pixelRatio: pixelRatio()}
	b.width = number(element, "clientWidth") - b.left - padding("Right")
	b.height = number(element, "clientHeight") - b.top - padding("Bottom")
	return b
}

// snapTo gives b an exact size in device pixels, and reports whether it did. At a
// fractional zoom, rounding alone can be a pixel off, which blurs the whole
// picture. A size that is further off is stale or emulated, and is ignored.
func (b *box) snapTo(deviceWidth, deviceHeight float64) bool {
	isNear := func(device, css float64) bool {
		return css > 0 && math.Abs(device-css*b.pixelRatio) <= 1+b.pixelRatio/2
	}
	if !isNear(deviceWidth, b.width) || !isNear(deviceHeight, b.height) {
		return false
	}
	b.width, b.height = deviceWidth/b.pixelRatio, deviceHeight/b.pixelRatio
	return true
}

// fitter returns the frame callback that resizes the canvas. Done at any other
// time, that would leave it blank until the next frame.
func (a *area) fitter() func(timeplugin.Frame) {
	fitted := a.box.Load()
	return func(timeplugin.Frame) {
		if b := a.box.Load(); b != fitted {
			fitted = b
			a.canvas.fit(b)
		}
	}
}

// position returns where in the area a pointer event is.
func (a *area) position(event js.Value) (x, y float64) {
	if a.canvas == nil {
		return number(event, "clientX"), number(event, "clientY")
	}
	b := a.box.Load()
	return number(event, "offsetX") - b.left, number(event, "offsetY") - b.top
}
