package input

import "fmt"

// Viewport says where the logical area lies in the window: as large as fits, and
// centred. A logical point is drawn at device pixel (OffsetX + x*Scale, OffsetY
// + y*Scale). Until a host tells the window's size, Scale and PixelRatio are 1.
type Viewport struct {
	Width, Height    float64 // the logical size
	Scale            float64 // device pixels to a logical unit
	OffsetX, OffsetY float64 // the bars to the left and above, in device pixels
	PixelRatio       float64 // device pixels to a window pixel
}

// ToLogical converts a position in window pixels. Safe from any goroutine.
func (v Viewport) ToLogical(windowX, windowY float64) (x, y float64) {
	return (float64(windowX*v.PixelRatio) - v.OffsetX) / v.Scale, (float64(windowY*v.PixelRatio) - v.OffsetY) / v.Scale
}

// ToWindow is the reverse of ToLogical. Safe from any goroutine.
func (v Viewport) ToWindow(x, y float64) (windowX, windowY float64) {
	return (float64(x*v.Scale) + v.OffsetX) / v.PixelRatio, (float64(y*v.Scale) + v.OffsetY) / v.PixelRatio
}

// scaled converts a movement in window pixels.
func (v Viewport) scaled(w Vector) Vector {
	return Vector{w.X * v.PixelRatio / v.Scale, w.Y * v.PixelRatio / v.Scale}
}

type window struct{ width, height, pixelRatio float64 }

// SetLogicalSize replaces the config's Width and Height, at once. Owner only.
func (in *Input) SetLogicalSize(width, height float64) error {
	if err := checkLogicalSize(width, height); err != nil {
		return fmt.Errorf("tactus: SetLogicalSize: %w", err)
	}
	in.cfg.Width, in.cfg.Height = width, height
	in.fit()
	in.loop.RequestFrame()
	return nil
}

func (in *Input) fit() {
	v, w := Viewport{Width: in.cfg.Width, Height: in.cfg.Height, Scale: 1, PixelRatio: 1}, in.window
	switch {
	case w == window{}:
	case v.Width == 0:
		v = Viewport{Width: w.width, Height: w.height, Scale: w.pixelRatio, PixelRatio: w.pixelRatio}
	default:
		width, height := float64(w.width*w.pixelRatio), float64(w.height*w.pixelRatio)
		v.Scale, v.PixelRatio = min(width/v.Width, height/v.Height), w.pixelRatio
		v.OffsetX, v.OffsetY = max(0, width-float64(v.Width*v.Scale))/2, max(0, height-float64(v.Height*v.Scale))/2
	}
	in.viewport = v

	// A pointer that rests in the window is now over another logical point.
	ps := &in.pointers
	for i := range ps.contacts {
		p := &ps.contacts[i]
		p.X, p.Y = v.ToLogical(p.window.X, p.window.Y)
		if p.ID == ps.primary.ID {
			ps.primary.X, ps.primary.Y = p.X, p.Y
		}
	}
}
