// Package cells draws the rover in the cells of a terminal.
package cells

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
)

// Surface is a [rover.Surface] with two square pixels to a cell, the halves of "▄". The pixels
// are so few that each takes a shape's colour by how much of it is covered. Owner only.
type Surface struct {
	columns, rows int
	cells         []cell
	field         image.Rectangle // the logical area, in pixels
	origin        rover.Vec       // its corner, before rounding
	scale         float64         // pixels to a logical unit
}

type cell struct {
	halves [2]rgb
	letter string // if there is one, it shows in ink instead of the halves
	ink    rgb
}

type rgb struct{ r, g, b float64 }

func (c *rgb) blend(over color.NRGBA, coverage float64) {
	k := min(max(coverage, 0), 1) * float64(over.A) / 255
	*c = rgb{c.r + k*(float64(over.R)-c.r), c.g + k*(float64(over.G)-c.g), c.b + k*(float64(over.B)-c.b)}
}

// color drops the low bits, so that a change too faint to see is not sent.
func (c rgb) color() tcell.Color {
	return tcell.NewRGBColor(int32(c.r)&^3, int32(c.g)&^3, int32(c.b)&^3)
}

func (c *cell) paper() rgb {
	top, bottom := c.halves[0], c.halves[1]
	return rgb{(top.r + bottom.r) / 2, (top.g + bottom.g) / 2, (top.b + bottom.b) / 2}
}

var (
	backdrop = rgb{0x14, 0x10, 0x1f}
	helpInk  = rgb{0x80, 0x78, 0x98}
)

// Begin starts a picture as large as the window that view fills.
func (s *Surface) Begin(view input.Viewport, ground color.NRGBA) {
	s.columns = round((view.Width*view.Scale + 2*view.OffsetX) / terminal.CellWidth)
	s.rows = round((view.Height*view.Scale + 2*view.OffsetY) / terminal.CellHeight)
	s.cells = slices.Grow(s.cells[:0], s.columns*s.rows)[:s.columns*s.rows]
	for i := range s.cells {
		s.cells[i] = cell{halves: [2]rgb{backdrop, backdrop}}
	}
	// The field starts on a whole cell, which keeps text in line with what is behind it.
	s.scale = view.Scale / terminal.CellWidth
	s.origin = rover.Vec{X: math.Floor(view.OffsetX / terminal.CellWidth), Y: 2 * math.Floor(view.OffsetY/terminal.CellHeight)}
	far := s.pixel(rover.Vec{X: view.Width, Y: view.Height})
	s.field = image.Rect(int(s.origin.X), int(s.origin.Y), round(far.X), round(far.Y)).Intersect(image.Rect(0, 0, s.columns, 2*s.rows))
	s.Rect(rover.Vec{}, rover.Vec{X: view.Width, Y: view.Height}, ground)
}

// Rect snaps to whole pixels, for crisp panels and bars.
func (s *Surface) Rect(corner, size rover.Vec, fill color.NRGBA) {
	from, to := s.pixel(corner), s.pixel(rover.Vec{X: corner.X + size.X, Y: corner.Y + size.Y})
	area := image.Rect(round(from.X), round(from.Y), round(to.X), round(to.Y))
	switch row := int(from.Y+to.Y) / 4; {
	case size.Y > 4 && to.Y-from.Y < 3: // a bar, which lines up with its label
		area.Min.Y, area.Max.Y = 2*row, 2*row+2
	case size.Y > 2 && area.Dy() == 0: // a rule, which must not vanish
		area.Max.Y++
	}
	area = area.Intersect(s.field)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := s.cell(x, y)
			c.halves[y%2].blend(fill, 1)
			if fill.A > 200 {
				c.letter = ""
			}
		}
	}
}

// Circle is no brighter than its area allows, however small.
func (s *Surface) Circle(centre rover.Vec, radius float64, fill color.NRGBA) {
	r := radius * s.scale
	s.around(centre, r, func(pixel *rgb, dx, dy float64) {
		pixel.blend(fill, min(r+0.5-math.Sqrt(dx*dx+dy*dy), math.Pi*r*r))
	})
}

// Line is fainter where it is thinner than a pixel.
func (s *Surface) Line(from, to rover.Vec, width float64, stroke color.NRGBA) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length == 0 {
		return
	}
	cos, sin := (to.X-from.X)/length, (to.Y-from.Y)/length
	length, width = length*s.scale, width*s.scale
	overlap := func(distance, extent float64) float64 { return max(0, min(extent/2+0.5-math.Abs(distance), extent, 1)) }
	middle := rover.Vec{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}
	s.around(middle, (length+width)/2, func(pixel *rgb, dx, dy float64) {
		pixel.blend(stroke, overlap(dx*cos+dy*sin, length)*overlap(dy*cos-dx*sin, width))
	})
}

// Image takes four samples for each pixel.
func (s *Surface) Image(img image.Image, centre rover.Vec, size, angle float64) {
	bounds := img.Bounds()
	sin, cos := math.Sincos(angle)
	texels := float64(bounds.Dx()) / (size * s.scale) // to a pixel
	s.around(centre, size*s.scale/math.Sqrt2, func(pixel *rgb, dx, dy float64) {
		const samples = 4
		before, sum := *pixel, rgb{}
		for _, offset := range [samples]rover.Vec{{X: -0.3, Y: -0.1}, {X: 0.1, Y: -0.3}, {X: 0.3, Y: 0.1}, {X: -0.1, Y: 0.3}} {
			x, y := (dx+offset.X)*texels, (dy+offset.Y)*texels
			texel := img.At(bounds.Min.X+bounds.Dx()/2+round(x*cos+y*sin), bounds.Min.Y+bounds.Dy()/2+round(y*cos-x*sin))
			sample := before
			sample.blend(color.NRGBAModel.Convert(texel).(color.NRGBA), 1)
			sum = rgb{sum.r + sample.r/samples, sum.g + sample.g/samples, sum.b + sample.b/samples}
		}
		*pixel = sum
	})
}

// Text puts one letter in each cell, whatever the size.
func (s *Surface) Text(text string, centre rover.Vec, _ float64, fill color.NRGBA) {
	at := s.pixel(centre)
	left, y := round(at.X-float64(len(text))/2), int(math.Floor(at.Y))
	for i := range len(text) {
		if image.Pt(left+i, y).In(s.field) {
			c := s.cell(left+i, y)
			c.letter, c.ink = text[i:i+1], c.paper()
			c.ink.blend(fill, 1)
		}
	}
}

// Show copies the picture to the terminal, over a line of help.
func (s *Surface) Show(canvas *terminal.Canvas, help string) {
	for i := range len(s.cells) - s.columns { // the last row is the help's
		c := &s.cells[i]
		text, ink, paper := "▄", c.halves[1].color(), c.halves[0].color()
		switch {
		case c.letter != "":
			text, ink, paper = c.letter, c.ink.color(), c.paper().color()
		case ink == paper:
			text = " "
		}
		canvas.Text(i%s.columns, i/s.columns, text, tcell.StyleDefault.Foreground(ink).Background(paper).Bold(c.letter != ""))
	}
	style := tcell.StyleDefault.Foreground(helpInk.color()).Background(backdrop.color())
	for column := range s.columns {
		canvas.Text(column, s.rows-1, " ", style)
	}
	canvas.Text((s.columns-len(help))/2, s.rows-1, help, style)
}

// around visits the pixels within reach of a logical point, and tells how far
// each one's centre is from it.
func (s *Surface) around(point rover.Vec, reach float64, visit func(pixel *rgb, dx, dy float64)) {
	at := s.pixel(point)
	area := image.Rect(int(at.X-reach)-1, int(at.Y-reach)-1, int(at.X+reach)+2, int(at.Y+reach)+2).Intersect(s.field)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			visit(&s.cell(x, y).halves[y%2], float64(x)+0.5-at.X, float64(y)+0.5-at.Y)
		}
	}
}

func (s *Surface) pixel(logical rover.Vec) rover.Vec {
	return rover.Vec{X: s.origin.X + logical.X*s.scale, Y: s.origin.Y + logical.Y*s.scale}
}

func (s *Surface) cell(x, y int) *cell { return &s.cells[y/2*s.columns+x] }

func round(v float64) int { return int(math.Round(v)) }
