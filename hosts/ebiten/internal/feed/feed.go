// Package feed turns the polled state of devices into the input plugin's events.
// It does not import Ebitengine, so tests can make up any state.
//
// It ignores that plugin's errors: what is refused, such as a size of 0, is left out.
package feed

import (
	"time"

	"github.com/tactus/tactus/plugins/input"
)

// State is what one poll found. Positions are in pixels of the screen.
type State struct {
	Time    time.Duration // of the poll, from any origin
	Screen  Screen
	Focused bool
	Keys    []input.Key // those that were down at some moment since the last poll
	Pressed []input.Key // those of Keys that went down since then
	Text    []rune      // what the keys typed since then
	Method  InputMethod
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

	time       time.Duration
	screen     Screen
	focused    bool
	keyboard   keyboard
	mouse      mouseState
	touches    []Touch
	pads       []Pad
	hasSeenPad bool
}

// New returns a feeder of in.
func New(in *input.Input) *Feeder { return &Feeder{input: in} }

// Feed feeds the difference from the last state, and reports whether there was any.
func (f *Feeder) Feed(s *State) (fed bool) {
	f.fed, f.time = false, s.Time
	if s.Screen != f.screen {
		f.screen = s.Screen
		_ = f.in().Resize(s.Screen.Width/s.Screen.PixelRatio, s.Screen.Height/s.Screen.PixelRatio, s.Screen.PixelRatio)
	}
	if f.focused && !s.Focused {
		f.in().ReleaseAll()
	}
	f.focused = s.Focused

	f.feedKeys(s)
	f.feedText(s)
	f.feedMouse(s.Mouse)
	if s.Wheel != (input.Vector{}) {
		_ = f.in().Scroll(s.Wheel.X, s.Wheel.Y)
	}
	f.feedTouches(s.Touches)
	f.feedPads(s.Pads)
	return f.fed
}

// PollEvery returns how often a sleeping host must poll, or 0 for never. Pads and
// repeats wake nobody, and a pad that has turned itself off is likely to come back.
func (f *Feeder) PollEvery() time.Duration {
	switch {
	case !f.focused:
		return 0
	case len(f.pads) > 0 || f.keyboard.repeating != "":
		return 25 * time.Millisecond
	case f.hasSeenPad:
		return time.Second
	default:
		return 0
	}
}

// in returns the input plugin, and notes that it is being fed.
func (f *Feeder) in() *input.Input {
	f.fed = true
	return f.input
}
