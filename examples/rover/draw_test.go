package rover

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

// sketch keeps the text and the rover of the last picture.
type sketch struct {
	pictures int
	texts    []string
	sprite   image.Image
	rover    Vec
	wrong    []float64 // sizes that no host could draw
}

func (s *sketch) check(at Vec, sizes ...float64) {
	for _, size := range sizes {
		if !(size >= 0) || math.IsNaN(at.X+at.Y) {
			s.wrong = append(s.wrong, size)
		}
	}
}

func (s *sketch) Begin(input.Viewport, color.NRGBA)               { s.pictures, s.texts = s.pictures+1, nil }
func (s *sketch) Rect(at, size Vec, _ color.NRGBA)                { s.check(at, size.X, size.Y) }
func (s *sketch) Circle(at Vec, radius float64, _ color.NRGBA)    { s.check(at, radius) }
func (s *sketch) Line(from, to Vec, width float64, _ color.NRGBA) { s.check(from.plus(to), width) }
func (s *sketch) Image(img image.Image, at Vec, _, _ float64)     { s.sprite, s.rover = img, at }
func (s *sketch) Text(text string, _ Vec, _ float64, _ color.NRGBA) {
	s.texts = append(s.texts, text)
}

func TestEveryScreenIsDrawn(t *testing.T) {
	var out sketch
	r := start(t, Config(&out))
	r.Frames(1)
	assert.Contains(t, out.texts, "Press UP to start")
	require.NotNil(t, out.sprite)
	assert.Equal(t, image.Pt(96, 96), out.sprite.Bounds().Size())

	r.Press(input.ArrowUp)
	assert.Equal(t, []string{"FUEL", "00000", "BEST 00000"}, out.texts)

	r.Press(input.KeyP)
	out.pictures = 0
	r.Frames(5)
	assert.Equal(t, 5, out.pictures)
	assert.Contains(t, out.texts, "PAUSED")

	r.Press(input.KeyP)
	for r.State().Screen == Driving {
		r.steer()
		r.Frame(53 * time.Millisecond)
	}
	assert.Subset(t, out.texts, []string{"OUT OF FUEL", "A new best!"})
	assert.Empty(t, out.wrong)
}

func TestRoverIsDrawnBetweenSteps(t *testing.T) {
	var out sketch
	r := onEmptyField(t)
	r.SetSurface(&out)
	r.edit(func(s *State) { s.Velocity = Vec{0, -120} })
	r.Time.Step(1.5 * 1000 / hz)
	s := r.State()
	require.NotEqual(t, s.wasPosition, s.Position)
	assert.InDelta(t, (s.wasPosition.Y+s.Position.Y)/2, out.rover.Y, 1e-3)
}

// plates notes each red text, and whether a dark rectangle was put under it.
type plates struct {
	sketch

	corner, size Vec
	fill         color.NRGBA
	readable     map[string]bool
}

func (p *plates) Rect(corner, size Vec, fill color.NRGBA) {
	p.corner, p.size, p.fill = corner, size, fill
}

func (p *plates) Text(text string, at Vec, size float64, fill color.NRGBA) {
	if fill == red {
		covers := at.to(p.corner.plus(p.size.times(0.5))) < 1e-9 && p.size.X > 0.6*size*float64(len(text)) && p.size.Y > size
		p.readable[text] = covers && p.fill == faded(night, 0.92)
	}
}

func TestRedTextStandsOnADarkPlate(t *testing.T) {
	out := plates{readable: map[string]bool{}}
	r := onEmptyField(t)
	r.SetSurface(&out)
	r.edit(func(s *State) { s.Fuel, s.meteors[0] = 5, meteor{s.Position.plus(Vec{1, 0}), 1} })
	r.Press(input.KeyM)
	assert.Equal(t, map[string]bool{"FUEL -12": true, "TANK EMPTY": true, "MUTED": true}, out.readable)
}
