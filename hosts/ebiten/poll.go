package ebitenhost

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus/hosts/ebiten/internal/feed"
	"github.com/tactus/tactus/plugins/input"
)

// notch is how many window pixels a wheel's notch scrolls: three lines, as is usual.
const notch = 48

var mouseButtons = map[ebiten.MouseButton]input.Buttons{
	ebiten.MouseButtonLeft: input.Primary, ebiten.MouseButtonRight: input.Secondary, ebiten.MouseButtonMiddle: input.Middle,
	ebiten.MouseButton3: input.Back, ebiten.MouseButton4: input.Forward,
}

// poller reads the state of Ebitengine's devices, into memory that it reuses.
type poller struct {
	state   feed.State
	keys    [ebiten.KeyMax + 1]input.Key // empty for those that are not fed
	touches []ebiten.TouchID
	pads    []ebiten.GamepadID
}

func newPoller() *poller {
	p := new(poller)
	for key := range ebiten.KeyMax + 1 {
		switch name := key.String(); {
		case key == ebiten.KeyAlt, key == ebiten.KeyControl, key == ebiten.KeyShift, key == ebiten.KeyMeta:
			// These stand for either side, and both sides are keys of their own.
		case len(name) == 1:
			p.keys[key] = input.Key("Key" + name)
		default:
			p.keys[key] = input.Key(name) // the W3C's code
		}
	}
	return p
}

// poll is for Update only.
func (p *poller) poll(focused bool) *feed.State {
	s := &p.state
	s.Focused, s.Text, s.Keys = focused, ebiten.AppendInputChars(s.Text[:0]), s.Keys[:0]
	for key, code := range &p.keys {
		if code != "" && ebiten.IsKeyPressed(ebiten.Key(key)) {
			s.Keys = append(s.Keys, code)
		}
	}
	p.pollMouse()
	p.pollTouches()
	p.pollPads()
	return s
}

func (p *poller) pollMouse() {
	mouse := feed.Mouse{Captured: ebiten.CursorMode() == ebiten.CursorModeCaptured}
	mouse.X, mouse.Y = ebiten.CursorPosition()
	for button, bit := range mouseButtons {
		if ebiten.IsMouseButtonPressed(button) {
			mouse.Buttons |= bit
		}
	}
	x, y := ebiten.Wheel()    // positive to the left and up
	if runtime.GOOS != "js" { // where it is in pixels already
		x, y = x*notch, y*notch
	}
	p.state.Mouse, p.state.Wheel = mouse, input.Vector{X: -x, Y: -y}
}

func (p *poller) pollTouches() {
	p.touches, p.state.Touches = ebiten.AppendTouchIDs(p.touches[:0]), p.state.Touches[:0]
	for _, id := range p.touches {
		x, y := ebiten.TouchPosition(id)
		p.state.Touches = append(p.state.Touches, feed.Touch{ID: int(id), X: x, Y: y})
	}
}

func (p *poller) pollPads() {
	p.pads, p.state.Pads = ebiten.AppendGamepadIDs(p.pads[:0]), p.state.Pads[:0]
	for _, id := range p.pads {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue // nobody knows which of its controls is which
		}
		pad := feed.Pad{Index: int(id)}
		for i := range pad.Axes {
			pad.Axes[i] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(i))
		}
		for i := range pad.Buttons {
			pad.Buttons[i] = ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButton(i))
		}
		p.state.Pads = append(p.state.Pads, pad)
	}
}
