package ebitenhost

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Canvas holds the window's picture, which stays until it is drawn over. The
// zero value is ready for [Options].
type Canvas struct {
	// Width and Height fix the picture's size, as an ebiten.Game's Layout does. It is shown
	// as large as fits, and centred. Unless both are set, it is the window's in device
	// pixels, in which the input plugin's Viewport places the logical area.
	Width, Height int

	size    image.Point // of Ebitengine's screen
	picture *ebiten.Image
}

// Begin clears the picture and returns it. What is drawn on it appears when the
// frame ends. Owner only.
func (c *Canvas) Begin() *ebiten.Image {
	picture := c.Image()
	picture.Clear()
	return picture
}

// Image returns the picture as it is, to draw over it. Ask for it in each frame:
// after a resize it is a new and empty one. Owner only.
func (c *Canvas) Image() *ebiten.Image {
	area := image.Rect(0, 0, max(1, c.size.X), max(1, c.size.Y))
	if c.Width > 0 && c.Height > 0 {
		area.Max = image.Pt(c.Width, c.Height)
	}
	if c.picture != nil && c.picture.Bounds() != area {
		c.picture.Deallocate()
		c.picture = nil
	}
	if c.picture == nil {
		c.picture = ebiten.NewImageWithOptions(area, &ebiten.NewImageOptions{Unmanaged: true})
	}
	return c.picture
}

// show copies the picture to the screen. One of another size, as after a resize in a
// pause, is scaled to fit.
func (c *Canvas) show(screen *ebiten.Image) {
	picture := c.picture
	if picture == nil {
		picture = c.Image()
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if from, to := picture.Bounds().Size(), screen.Bounds().Size(); from != to {
		scale := min(float64(to.X)/float64(from.X), float64(to.Y)/float64(from.Y))
		options.GeoM.Scale(scale, scale)
		options.GeoM.Translate((float64(to.X)-scale*float64(from.X))/2, (float64(to.Y)-scale*float64(from.Y))/2)
		options.Filter = ebiten.FilterPixelated
		screen.Clear()
	}
	screen.DrawImage(picture, &options)
}
