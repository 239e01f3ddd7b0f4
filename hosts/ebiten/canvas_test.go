package ebitenhost

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACanvasHasItsOwnSizeOrElseTheWindows(t *testing.T) {
	window := image.Pt(1280, 720)
	for want, canvas := range map[image.Point]*Canvas{
		window:             {size: window},
		image.Pt(320, 240): {size: window, Width: 320, Height: 240},
	} {
		assert.Equal(t, want, canvas.Image().Bounds().Size())
	}
}
