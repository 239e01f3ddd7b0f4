//go:build js && wasm

package browser

import (
	"fmt"
	"strings"
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

// Canvas is a canvas element for an app to draw on. Give it to [Run] in
// [Options.Canvas], which keeps its pixels in line with its size on the page.
// [Canvas.Begin] does that for any other canvas.
type Canvas struct {
	element    js.Value
	context    js.Value // made by the first Begin, since a canvas has one kind for good
	sizedByRun bool
}

// FindCanvas returns the first element that matches a CSS selector, such as
// "canvas" or "#game". It needs no app, so a game's surface can be made before
// tactus.New. Safe from any goroutine.
func FindCanvas(selector string) (*Canvas, error) {
	element, err := findCanvas(selector)
	if err != nil {
		return nil, fmt.Errorf("tactus: FindCanvas(%q): %w", selector, err)
	}
	return &Canvas{element: element}, nil
}

func findCanvas(selector string) (element js.Value, err error) {
	if err := checkPage(); err != nil {
		return element, err
	}
	switch err := try(func() { element = document().Call("querySelector", selector) }); {
	case err != nil:
		return element, fmt.Errorf("that is no CSS selector; write one such as \"#game\": %w", err)
	case element.IsNull():
		return element, fmt.Errorf("nothing in the page matches %s; put a <canvas> before the script that starts the program", selector)
	case !element.InstanceOf(window().Get("HTMLCanvasElement")):
		return element, fmt.Errorf("the first match is a <%s>; select a <canvas>", element.Get("localName").String())
	}
	return element, nil
}

// Element returns the element, for WebGL and the like. Its width and height are
// Run's to set. Safe from any goroutine.
func (c *Canvas) Element() js.Value { return c.element }

// Begin starts a picture. It clears the canvas and returns its 2D context, which
// then draws in view's logical units and is clipped to the logical size. The bars
// around that show the element's CSS background. On a canvas other than Run's,
// the logical size is drawn as large as fits. Begin panics if the canvas has
// another kind of context. Owner only.
func (c *Canvas) Begin(view input.Viewport) js.Value {
	if !c.context.Truthy() {
		if c.context = c.element.Call("getContext", "2d"); c.context.IsNull() {
			panic("tactus: Canvas.Begin on a canvas whose context is not 2D; draw through Element instead")
		}
	}
	if !c.sizedByRun {
		view = c.fitTo(view)
	}
	g := c.context
	g.Call("restore") // drops the last picture's clip
	g.Call("save")
	g.Call("clearRect", 0, 0, c.element.Get("width"), c.element.Get("height"))
	g.Call("setTransform", view.Scale, 0, 0, view.Scale, view.OffsetX, view.OffsetY)
	g.Call("beginPath")
	g.Call("rect", 0, 0, view.Width, view.Height)
	g.Call("clip")
	g.Call("beginPath")
	return g
}

// holdLayout keeps the canvas's pixels from deciding its size on the page, or at a
// pixel ratio of 2 one that CSS does not size would double again and again. It is
// never undone, so that the last picture keeps its size.
func (c *Canvas) holdLayout() {
	style, computed := c.element.Get("style"), window().Call("getComputedStyle", c.element)
	contain := computed.Get("contain").String()
	if contain == "strict" || strings.HasPrefix(contain, "size") {
		return
	}
	width, height := c.element.Get("width").Int(), c.element.Get("height").Int()
	if strings.HasPrefix(computed.Get("aspectRatio").String(), "auto") {
		style.Set("aspectRatio", fmt.Sprintf("%d / %d", width, height))
	}
	style.Set("containIntrinsicSize", fmt.Sprintf("%dpx %dpx", width, height))
	style.Set("contain", "size")
}

// fit gives the canvas a pixel for each of the device's, which clears it.
func (c *Canvas) fit(b *box) {
	width, height := b.pixels()
	c.element.Set("width", width)
	c.element.Set("height", height)
}

// fitTo sizes a canvas that Run does not, and returns view's place in it. One
// that lies over Run's gets the very same pixels.
func (c *Canvas) fitTo(view input.Viewport) input.Viewport {
	b := contentBox(c.element)
	if !(b.width > 0 && b.height > 0 && view.Width > 0 && view.Height > 0) {
		return view // it is not laid out, or the app has no size yet
	}
	c.holdLayout()
	isAlike := b.snapTo(view.Width*view.Scale+2*view.OffsetX, view.Height*view.Scale+2*view.OffsetY)
	width, height := b.pixels()
	if width != number(c.element, "width") || height != number(c.element, "height") {
		c.fit(&b)
	}
	if !isAlike {
		view.Scale = min(width/view.Width, height/view.Height)
		view.OffsetX, view.OffsetY = (width-view.Width*view.Scale)/2, (height-view.Height*view.Scale)/2
	}
	return view
}
