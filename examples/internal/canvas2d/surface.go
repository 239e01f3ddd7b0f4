//go:build js && wasm

// Package canvas2d draws the rover on a canvas's 2D context.
package canvas2d

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"syscall/js"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/input"
)

// surface is a rover.Surface on a canvas's 2D context. Each string that crosses
// into the page is decoded there, so it keeps the colours and the methods that a
// picture uses hundreds of times.
type surface struct {
	canvas  *browser.Canvas
	context js.Value
	sprite  js.Value
	colours map[color.NRGBA]js.Value // opaque, so there are few
	colour  color.NRGBA              // the one in use

	beginPath, moveTo, lineTo, arc, fill js.Value
}

// New returns a surface on canvas.
func New(canvas *browser.Canvas) rover.Surface {
	return &surface{canvas: canvas, colours: make(map[color.NRGBA]js.Value)}
}

func (s *surface) Begin(view input.Viewport, ground color.NRGBA) {
	context := s.canvas.Begin(view)
	if s.context.IsUndefined() {
		bind := func(method string) js.Value { return context.Get(method).Call("bind", context) }
		s.context = context
		s.beginPath, s.moveTo, s.lineTo, s.arc, s.fill = bind("beginPath"), bind("moveTo"), bind("lineTo"), bind("arc"), bind("fill")
	}
	s.colour = color.NRGBA{A: 255} // a new picture's
	context.Set("textAlign", "center")
	context.Set("textBaseline", "middle")
	context.Set("imageSmoothingQuality", "high")
	s.Rect(rover.Vec{}, rover.Vec{X: rover.Width, Y: rover.Height}, ground)
}

func opaque(c color.NRGBA) color.NRGBA {
	c.A = 255
	return c
}

func (s *surface) use(c color.NRGBA) {
	if c.A != s.colour.A {
		s.context.Set("globalAlpha", float64(c.A)/255)
	}
	if hue := opaque(c); hue != opaque(s.colour) {
		if _, known := s.colours[hue]; !known {
			s.colours[hue] = js.ValueOf(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		}
		s.context.Set("fillStyle", s.colours[hue])
	}
	s.colour = c
}

func (s *surface) Rect(corner, size rover.Vec, fill color.NRGBA) {
	s.use(fill)
	s.context.Call("fillRect", corner.X, corner.Y, size.X, size.Y)
}

func (s *surface) Circle(centre rover.Vec, radius float64, fill color.NRGBA) {
	s.use(fill)
	s.beginPath.Invoke()
	s.arc.Invoke(centre.X, centre.Y, max(radius, 0), 0, 2*math.Pi)
	s.fill.Invoke()
}

// Line fills the line's outline, so that all shapes share one colour.
func (s *surface) Line(from, to rover.Vec, width float64, stroke color.NRGBA) {
	sin, cos := math.Sincos(math.Atan2(to.Y-from.Y, to.X-from.X))
	x, y := -sin*width/2, cos*width/2
	s.use(stroke)
	s.beginPath.Invoke()
	s.moveTo.Invoke(from.X+x, from.Y+y)
	s.lineTo.Invoke(to.X+x, to.Y+y)
	s.lineTo.Invoke(to.X-x, to.Y-y)
	s.lineTo.Invoke(from.X-x, from.Y-y)
	s.fill.Invoke()
}

func (s *surface) Image(img image.Image, centre rover.Vec, size, angle float64) {
	if s.sprite.IsUndefined() {
		s.sprite = toCanvas(img)
	}
	s.use(opaque(s.colour))
	s.context.Call("save")
	s.context.Call("translate", centre.X, centre.Y)
	s.context.Call("rotate", angle)
	s.context.Call("drawImage", s.sprite, -size/2, -size/2, size, size)
	s.context.Call("restore")
}

func (s *surface) Text(text string, centre rover.Vec, size float64, fill color.NRGBA) {
	s.use(fill)
	s.context.Set("font", fmt.Sprintf("bold %gpx ui-monospace, Menlo, Consolas, monospace", size))
	s.context.Call("fillText", text, centre.X, centre.Y)
}

func toCanvas(img image.Image) js.Value {
	size := img.Bounds().Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y { // image/draw would add 100 kB to the download
		at := image.Pt(i%size.X, i/size.X)
		from := at.Add(img.Bounds().Min)
		pixels.Set(at.X, at.Y, img.At(from.X, from.Y))
	}
	data := js.Global().Get("ImageData").New(size.X, size.Y)
	js.CopyBytesToJS(data.Get("data"), pixels.Pix)
	canvas := js.Global().Get("OffscreenCanvas").New(size.X, size.Y)
	// Off the GPU, so that it outlasts a reset of that.
	canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true}).Call("putImageData", data, 0, 0)
	return canvas
}
