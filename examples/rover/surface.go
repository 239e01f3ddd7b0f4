package rover

import (
	"image"
	"image/color"

	"github.com/tactus/tactus/plugins/input"
)

// Surface is what a host gives the rover to draw on. Lengths are logical, within
// [Width] by [Height], and what reaches beyond is to be clipped. Each shape is
// blended over those before it. The picture is whole once Render has returned.
type Surface interface {
	// Begin starts a picture: the logical area, placed by view, in one colour.
	Begin(view input.Viewport, ground color.NRGBA)
	// Rect fills a rectangle, from its top left corner.
	Rect(corner, size Vec, fill color.NRGBA)
	// Circle fills a circle.
	Circle(centre Vec, radius float64, fill color.NRGBA)
	// Line draws a straight line with square-cut ends that stop at its points.
	Line(from, to Vec, width float64, stroke color.NRGBA)
	// Image draws a square image size wide, turned clockwise by angle radians
	// about its centre. It is always the same image, so a host may keep a copy.
	Image(img image.Image, centre Vec, size, angle float64)
	// Text writes one line of ASCII, centred on a point both ways. size is the
	// font's, best bold and monospaced. The layout also fits 80 by 24 terminal
	// cells, where size means nothing.
	Text(text string, centre Vec, size float64, fill color.NRGBA)
}
