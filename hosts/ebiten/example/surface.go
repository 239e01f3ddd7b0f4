package main

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomonobold"

	"github.com/tactus/tactus/examples/rover"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/input"
)

// boxShader fills a box with round corners and smooth edges. Every shape of the
// rover's is one, and the vector package would smooth them at four times the pixels.
const boxShader = `//kage:unit pixels
package main

// box holds half the width, half the height and the radius of the corners.
func Fragment(_ vec4, fromCentre vec2, fill vec4, box vec4) vec4 {
	q := abs(fromCentre) - box.xy + box.z
	outside := length(max(q, 0)) + min(max(q.x, q.y), 0) - box.z
	return fill * clamp(0.5-outside, 0, 1)
}
`

// surface draws the rover on Ebitengine's images, in device pixels.
type surface struct {
	canvas ebitenhost.Canvas
	shader *ebiten.Shader
	font   *text.GoTextFaceSource
	sprite *ebiten.Image

	view  input.Viewport
	field *ebiten.Image // the logical area, which clips
}

func newSurface() (*surface, error) {
	shader, err := ebiten.NewShader([]byte(boxShader))
	if err != nil {
		return nil, err
	}
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomonobold.TTF))
	return &surface{shader: shader, font: font}, err
}

func (s *surface) Begin(view input.Viewport, ground color.NRGBA) {
	s.view = view
	area := image.Rectangle{Min: rounded(s.pixel(rover.Vec{})), Max: rounded(s.pixel(rover.Vec{X: view.Width, Y: view.Height}))}
	s.field = s.canvas.Begin().SubImage(area).(*ebiten.Image)
	s.field.Fill(ground)
}

func (s *surface) Rect(corner, size rover.Vec, fill color.NRGBA) {
	s.box(rover.Vec{X: corner.X + size.X/2, Y: corner.Y + size.Y/2}, size, 0, 0, fill)
}

func (s *surface) Circle(centre rover.Vec, radius float64, fill color.NRGBA) {
	s.box(centre, rover.Vec{X: 2 * radius, Y: 2 * radius}, radius, 0, fill)
}

func (s *surface) Line(from, to rover.Vec, width float64, stroke color.NRGBA) {
	dx, dy := to.X-from.X, to.Y-from.Y
	s.box(rover.Vec{X: from.X + dx/2, Y: from.Y + dy/2}, rover.Vec{X: math.Hypot(dx, dy), Y: width}, 0, math.Atan2(dy, dx), stroke)
}

func (s *surface) box(centre, size rover.Vec, radius, angle float64, fill color.NRGBA) {
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	var placed ebiten.GeoM
	placed.Rotate(angle)
	placed.Translate(s.pixel(centre))
	var tint ebiten.ColorScale
	tint.ScaleWithColor(fill)

	halfWidth, halfHeight := size.X*s.view.Scale/2, size.Y*s.view.Scale/2
	var corners [4]ebiten.Vertex
	for i, side := range [4]rover.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
		x, y := side.X*(halfWidth+1), side.Y*(halfHeight+1) // a pixel more, for the soft edge
		dstX, dstY := placed.Apply(x, y)
		corners[i] = ebiten.Vertex{
			DstX: float32(dstX), DstY: float32(dstY), SrcX: float32(x), SrcY: float32(y),
			ColorR: tint.R(), ColorG: tint.G(), ColorB: tint.B(), ColorA: tint.A(),
			Custom0: float32(halfWidth), Custom1: float32(halfHeight), Custom2: float32(radius * s.view.Scale),
		}
	}
	s.field.DrawTrianglesShader(corners[:], []uint16{0, 1, 2, 1, 3, 2}, s.shader, nil)
}

func (s *surface) Image(img image.Image, centre rover.Vec, size, angle float64) {
	if s.sprite == nil {
		s.sprite = ebiten.NewImageFromImage(img)
	}
	side := float64(s.sprite.Bounds().Dx())
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Translate(-side/2, -side/2)
	options.GeoM.Scale(size*s.view.Scale/side, size*s.view.Scale/side)
	options.GeoM.Rotate(angle)
	options.GeoM.Translate(s.pixel(centre))
	s.field.DrawImage(s.sprite, &options)
}

func (s *surface) Text(line string, centre rover.Vec, size float64, fill color.NRGBA) {
	var options text.DrawOptions
	options.PrimaryAlign, options.SecondaryAlign = text.AlignCenter, text.AlignCenter
	options.GeoM.Translate(s.pixel(centre))
	options.ColorScale.ScaleWithColor(fill)
	// Whole sizes only, since glyphs are cached for each size.
	text.Draw(s.field, line, &text.GoTextFace{Source: s.font, Size: math.Round(size * s.view.Scale)}, &options)
}

func (s *surface) pixel(logical rover.Vec) (x, y float64) {
	return s.view.OffsetX + logical.X*s.view.Scale, s.view.OffsetY + logical.Y*s.view.Scale
}

func rounded(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }
