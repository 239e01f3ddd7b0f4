package main

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/font"
	"gioui.org/font/gofont"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/input"
)

// surface draws the rover with Gio's paths, in device pixels.
type surface struct {
	canvas gio.Canvas
	shaper *text.Shaper
	sprite paint.ImageOp

	ops   *op.Ops
	view  input.Viewport
	field clip.Rect // the logical area
}

func newSurface() *surface {
	return &surface{shaper: text.NewShaper(text.NoSystemFonts(), text.WithCollection(gofont.Collection()))}
}

func (s *surface) Begin(view input.Viewport, ground color.NRGBA) {
	s.ops, s.view = s.canvas.Begin().Ops, view
	s.field = clip.Rect{Min: s.pixel(rover.Vec{}).Round(), Max: s.pixel(rover.Vec{X: view.Width, Y: view.Height}).Round()}
	paint.FillShape(s.ops, ground, s.field.Op())
}

func (s *surface) Rect(corner, size rover.Vec, fill color.NRGBA) {
	far := rover.Vec{X: corner.X + size.X, Y: corner.Y + size.Y}
	s.fill(clip.Rect{Min: s.pixel(corner).Round(), Max: s.pixel(far).Round()}.Op(), fill)
}

func (s *surface) Circle(centre rover.Vec, radius float64, fill color.NRGBA) {
	c, r := s.pixel(centre), s.length(radius)
	if r <= 0 {
		return
	}
	var path clip.Path
	path.Begin(s.ops)
	path.MoveTo(c.Add(f32.Pt(r, 0)))
	path.ArcTo(c, c, 2*math.Pi)
	path.Close()
	s.fill(clip.Outline{Path: path.End()}.Op(), fill)
}

func (s *surface) Line(from, to rover.Vec, width float64, stroke color.NRGBA) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length == 0 {
		return
	}
	// An outline, because Gio's own strokes have round ends.
	a, b := s.pixel(from), s.pixel(to)
	side := f32.Pt(float32(from.Y-to.Y), float32(to.X-from.X)).Mul(s.length(width / 2 / length))
	var path clip.Path
	path.Begin(s.ops)
	path.MoveTo(a.Add(side))
	path.LineTo(b.Add(side))
	path.LineTo(b.Sub(side))
	path.LineTo(a.Sub(side))
	path.Close()
	s.fill(clip.Outline{Path: path.End()}.Op(), stroke)
}

func (s *surface) Image(img image.Image, centre rover.Vec, size, angle float64) {
	if s.sprite.Size() == (image.Point{}) {
		s.sprite = paint.NewImageOp(img)
	}
	side := float32(s.sprite.Size().X)
	scale := s.length(size) / side
	placed := f32.AffineId().Offset(f32.Pt(-side/2, -side/2)).
		Scale(f32.Point{}, f32.Pt(scale, scale)).Rotate(f32.Point{}, float32(angle)).Offset(s.pixel(centre))
	defer s.field.Push(s.ops).Pop()
	defer op.Affine(placed).Push(s.ops).Pop()
	s.sprite.Add(s.ops)
	paint.PaintOp{}.Add(s.ops)
}

func (s *surface) Text(line string, centre rover.Vec, size float64, fill color.NRGBA) {
	recording := op.Record(s.ops)
	paint.ColorOp{Color: fill}.Add(s.ops)
	ink := recording.Stop()

	// The line is laid out first, since its size says where it starts.
	recording = op.Record(s.ops)
	gtx := layout.Context{Ops: s.ops, Constraints: layout.Constraints{Max: image.Pt(math.MaxInt16, math.MaxInt16)}}
	face := font.Font{Typeface: "Go Mono", Weight: font.Bold}
	extent := widget.Label{MaxLines: 1}.Layout(gtx, s.shaper, face, unit.Sp(s.length(size)), line, ink).Size
	label := recording.Stop()

	defer s.field.Push(s.ops).Pop()
	defer op.Offset(s.pixel(centre).Round().Sub(extent.Div(2))).Push(s.ops).Pop()
	label.Add(s.ops)
}

func (s *surface) fill(shape clip.Op, c color.NRGBA) {
	defer s.field.Push(s.ops).Pop()
	paint.FillShape(s.ops, c, shape)
}

func (s *surface) pixel(logical rover.Vec) f32.Point {
	return f32.Pt(float32(s.view.OffsetX)+s.length(logical.X), float32(s.view.OffsetY)+s.length(logical.Y))
}

func (s *surface) length(logical float64) float32 { return float32(logical * s.view.Scale) }
