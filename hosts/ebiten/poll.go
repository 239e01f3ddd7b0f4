package ebitenhost

import (
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tactus/tactus/hosts/ebiten/internal/feed"
	"github.com/tactus/tactus/plugins/input"
)

var mouseButtons = [...]input.Buttons{
	ebiten.MouseButtonLeft: input.Primary, ebiten.MouseButtonRight: input.Secondary, ebiten.MouseButtonMiddle: input.Middle,
	ebiten.MouseButton3: input.Back, ebiten.MouseButton4: input.Forward,
}

// poller reads the state of Ebitengine's devices, into memory that it reuses.
type poller struct {
	state feed.State
	// settled is false after a release. Ebitengine counts a modifier or a quick tap as
	// down for the whole tick in which it came up, so only the next poll shows that.
	settled bool
	method  *inputMethod
	epoch   time.Time
	keys    [ebiten.KeyMax + 1]input.Key // empty for those that are not fed
	touches []ebiten.TouchID
	pads    []ebiten.GamepadID
}

func newPoller() *poller {
	p := &poller{method: newInputMethod(), epoch: time.Now()}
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

// poll is for Update only. Its error is the input method's, and the state is good
// all the same. Ebitengine's events have no timestamps, so now stands in for them.
func (p *poller) poll(now time.Time, focused, typing bool) (err error) {
	s := &p.state
	s.Time, s.Focused, p.settled = now.Sub(p.epoch), focused, true
	p.pollKeys()
	p.pollMouse()
	p.pollTouches()
	p.pollPads()
	s.Method, err = p.method.poll(typing)
	return err
}

func (p *poller) pollKeys() {
	s := &p.state
	s.Text, s.Keys, s.Pressed = ebiten.AppendInputChars(s.Text[:0]), s.Keys[:0], s.Pressed[:0]
	for i, code := range &p.keys {
		if key := ebiten.Key(i); code != "" && ebiten.IsKeyPressed(key) {
			s.Keys = append(s.Keys, code)
			if inpututil.IsKeyJustPressed(key) {
				s.Pressed = append(s.Pressed, code)
			}
			p.settled = p.settled && !inpututil.IsKeyJustReleased(key)
		}
	}
}

func (p *poller) pollMouse() {
	mouse := feed.Mouse{Captured: ebiten.CursorMode() == ebiten.CursorModeCaptured}
	mouse.X, mouse.Y = ebiten.CursorPositionF()
	for i, bit := range mouseButtons {
		if button := ebiten.MouseButton(i); ebiten.IsMouseButtonPressed(button) {
			mouse.Buttons |= bit
			if inpututil.IsMouseButtonJustPressed(button) {
				mouse.Pressed |= bit
				p.method.notePress(mouse.X, mouse.Y)
			}
			p.settled = p.settled && !inpututil.IsMouseButtonJustReleased(button)
		}
	}
	x, y := ebiten.Wheel()
	p.state.Mouse, p.state.Wheel = mouse, feed.Wheel(runtime.GOOS, x, y)
}

func (p *poller) pollTouches() {
	s := &p.state
	p.touches = inpututil.AppendJustPressedTouchIDs(p.touches[:0])
	for _, id := range p.touches {
		p.method.notePress(ebiten.TouchPositionF(id))
	}
	p.touches, s.Touches = ebiten.AppendTouchIDs(p.touches[:0]), s.Touches[:0]
	for _, id := range p.touches {
		x, y := ebiten.TouchPositionF(id)
		s.Touches = append(s.Touches, feed.Touch{ID: int(id), X: x, Y: y})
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
