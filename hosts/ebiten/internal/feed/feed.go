// Package feed turns the polled state of devices into the input plugin's events.
// It does not import Ebitengine, which cannot be loaded without a display.
//
// It ignores that plugin's errors: what is refused, such as a size of 0, is left out.
package feed

import (
	"slices"

	"github.com/tactus/tactus/plugins/input"
)

// State is what one poll found. Positions are in pixels of the screen.
type State struct {
	Screen  Screen
	Focused bool
	Keys    []input.Key // those that are down
	Text    []rune      // typed since the last poll
	Wheel   input.Vector
	Mouse   Mouse
	Touches []Touch
	Pads    []Pad
}

// Screen is the size of the image that the window shows, and how many of its
// pixels make a window pixel.
type Screen struct{ Width, Height, PixelRatio float64 }

// Feeder feeds only what has changed, since any event keeps the loop awake.
type Feeder struct {
	input *input.Input
	fed   bool // something, in this call of Feed

	screen          Screen
	focused, paused bool
	keys            []input.Key
	mouse           mouseState
	touches         []Touch
	pads            []Pad
	hasSeenPad      bool
}

// New returns a feeder of in.
func New(in *input.Input) *Feeder { return &Feeder{input: in} }

// Feed feeds the difference from the last state, and reports whether there was any.
func (f *Feeder) Feed(s *State, paused bool) (fed bool) {
	f.fed = false
	if s.Screen != f.screen {
		f.screen = s.Screen
		_ = f.in().Resize(s.Screen.Width/s.Screen.PixelRatio, s.Screen.Height/s.Screen.PixelRatio, s.Screen.PixelRatio)
	}
	lostFocus, resumed := f.focused && !s.Focused, f.paused && !paused
	f.focused, f.paused = s.Focused, paused
	if lostFocus {
		f.in().ReleaseAll()
	}
	if resumed { // the pause has let everything go
		f.forgetAnalog()
	}

	f.feedKeys(s.Keys)
	if len(s.Text) > 0 && !f.isShortcut() {
		_ = f.in().Type(string(s.Text))
	}
	f.feedMouse(s.Mouse)
	if s.Wheel != (input.Vector{}) {
		_ = f.in().Scroll(s.Wheel.X, s.Wheel.Y)
	}
	f.feedTouches(s.Touches)
	f.feedPads(s.Pads)
	return f.fed
}

// in returns the input plugin, and notes that it is being fed.
func (f *Feeder) in() *input.Input {
	f.fed = true
	return f.input
}

var modifiers = []input.Key{
	input.ControlLeft, input.ControlRight, input.ShiftLeft, input.ShiftRight,
	input.AltLeft, input.AltRight, input.MetaLeft, input.MetaRight,
}

// feedKeys cannot know the order of what changed between two polls. It presses
// modifiers first and releases last, so that a quick Ctrl+S is a chord.
func (f *Feeder) feedKeys(down []input.Key) {
	if !f.focused {
		down = nil // a browser goes on reporting what was down
	}
	for _, modifier := range [...]bool{true, false} {
		for _, key := range down {
			if slices.Contains(modifiers, key) == modifier && !slices.Contains(f.keys, key) {
				f.in().KeyDown(key)
			}
		}
	}
	for _, key := range f.keys {
		if !slices.Contains(down, key) {
			f.in().KeyUp(key)
		}
	}
	f.keys = append(f.keys[:0], down...)
}

// isShortcut reports that the modifiers make a key a command, whose character is
// no text. Control with Alt is Windows's AltGr, which does type.
func (f *Feeder) isShortcut() bool {
	down := func(left, right input.Key) bool {
		return slices.Contains(f.keys, left) || slices.Contains(f.keys, right)
	}
	return down(input.MetaLeft, input.MetaRight) || down(input.ControlLeft, input.ControlRight) && !down(input.AltLeft, input.AltRight)
}
