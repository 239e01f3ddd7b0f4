package feed

import (
	"slices"

	"github.com/tactus/tactus/plugins/input"
)

// Mouse is the cursor, which may be outside the screen.
type Mouse struct {
	X, Y     float64
	Buttons  input.Buttons // those that were down at some moment since the last poll
	Pressed  input.Buttons // those of Buttons that went down since then
	Captured bool          // so its position has no bounds
}

// Touch is a finger on the screen.
type Touch struct {
	ID   int
	X, Y float64
}

// Wheel turns Ebitengine's wheel offsets, which are positive to the left and up, into
// window pixels. Their unit depends on the operating system.
func Wheel(goos string, x, y float64) input.Vector {
	pixels := 100.0 // for a notch
	switch goos {
	case "js":
		pixels = 1
	case "darwin":
		pixels = 10 // a touchpad's points come divided by this, and a wheel has no notches of one size
	}
	return input.Vector{X: -x * pixels, Y: -y * pixels}
}

type mouseState struct {
	Mouse

	polled  bool
	present bool // as far as the input plugin knows
}

func (f *Feeder) feedMouse(now Mouse) {
	was := f.mouse
	f.mouse.Mouse, f.mouse.polled = now, true
	// The first position is no movement: a phone has a cursor that rests at 0, 0.
	moved := was.polled && (now.X != was.X || now.Y != was.Y)
	inside := now.X >= 0 && now.Y >= 0 && now.X < f.screen.Width && now.Y < f.screen.Height
	if !inside && !now.Captured && now.Buttons|was.Buttons == 0 { // a drag goes on outside the window
		if was.present {
			f.mouse.present = false
			f.in().PointerCancel(0)
		}
		return
	}

	contact := f.contact(input.Mouse, 0, now.X, now.Y)
	if moved {
		_ = f.in().PointerMove(contact)
	}
	if released := was.Buttons & (^now.Buttons | now.Pressed); released != 0 {
		_ = f.in().PointerUp(contact, released)
	}
	if pressed := now.Buttons&^was.Buttons | now.Pressed; pressed != 0 {
		_ = f.in().PointerDown(contact, pressed)
	}
	f.mouse.present = was.present || moved || now.Buttons != 0
}

func (f *Feeder) feedTouches(touches []Touch) {
	contact := func(t Touch) input.Contact { return f.contact(input.Touch, 1+t.ID, t.X, t.Y) } // 0 is the mouse
	for _, was := range f.touches {
		if !slices.ContainsFunc(touches, was.isSameFinger) {
			_ = f.in().PointerUp(contact(was), input.Primary)
		}
	}
	for _, now := range touches {
		switch i := slices.IndexFunc(f.touches, now.isSameFinger); {
		case i < 0:
			_ = f.in().PointerDown(contact(now), input.Primary)
		case f.touches[i] != now:
			_ = f.in().PointerMove(contact(now))
		}
	}
	f.touches = append(f.touches[:0], touches...)
}

func (t Touch) isSameFinger(other Touch) bool { return t.ID == other.ID }

func (f *Feeder) contact(device input.Device, id int, x, y float64) input.Contact {
	return input.Contact{ID: id, Device: device, X: x / f.screen.PixelRatio, Y: y / f.screen.PixelRatio, Time: f.time}
}
