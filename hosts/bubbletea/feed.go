package bubbletea

import (
	"reflect"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// CellWidth and CellHeight are the size of a cell in the input plugin's window
// pixels, as in the terminal host. The mouse is at the centre of its cell.
const (
	CellWidth  = 8
	CellHeight = 16
)

// wheelStep is how far one notch scrolls: three lines, as is usual.
const wheelStep = 3 * CellHeight

var (
	wheelDirections = map[tea.MouseButton]input.Vector{
		tea.MouseWheelUp: {Y: -1}, tea.MouseWheelDown: {Y: 1}, tea.MouseWheelLeft: {X: -1}, tea.MouseWheelRight: {X: 1},
	}
	mouseButtons = map[tea.MouseButton]input.Buttons{
		tea.MouseLeft: input.Primary, tea.MouseRight: input.Secondary, tea.MouseMiddle: input.Middle,
		tea.MouseBackward: input.Back, tea.MouseForward: input.Forward,
	}

	// Update gets a message of this private type once tea.Exec's process has ended.
	execMsgType = reflect.TypeOf(tea.Exec(nil, nil)())
)

// feeder hands Bubble Tea's messages to the input plugin. It ignores that plugin's
// errors: refused text is counted in Dropped, and after a size of 0 the last one
// stays. Owner only.
type feeder struct {
	input    *input.Input
	keyboard keyboard
	buttons  input.Buttons // those that are down
}

func newFeeder(a *tactus.App) *feeder {
	return &feeder{input: a.Input, keyboard: keyboard{input: a.Input, pulses: hostkit.NewPulses(a)}}
}

func (f *feeder) feed(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		f.keyboard.press(msg.Key())
		_ = f.input.Type(msg.Text)
	case tea.KeyReleaseMsg:
		f.keyboard.release(msg.Key())
	case tea.PasteMsg:
		_ = hostkit.Paste(f.input, msg.Content)
	case tea.MouseMsg:
		f.feedMouse(msg)
	case tea.WindowSizeMsg:
		_ = f.input.Resize(float64(msg.Width*CellWidth), float64(msg.Height*CellHeight), 1)
	case tea.KeyboardEnhancementsMsg:
		if f.keyboard.reports.SupportsEventTypes() {
			f.releaseAll() // the releases that are owed may no longer come
		}
		f.keyboard.reports = msg
	case tea.BlurMsg, tea.ResumeMsg:
		f.releaseAll()
	default:
		if reflect.TypeOf(msg) == execMsgType { // the releases went to that process
			f.releaseAll()
		}
	}
}

func (f *feeder) releaseAll() {
	f.buttons = 0
	f.input.ReleaseAll()
}

func (f *feeder) feedMouse(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	contact := input.Contact{X: (float64(mouse.X) + 0.5) * CellWidth, Y: (float64(mouse.Y) + 0.5) * CellHeight}
	buttons := mouseButtons[mouse.Button]
	switch msg.(type) {
	case tea.MouseClickMsg:
		if buttons != 0 {
			f.buttons |= buttons
			_ = f.input.PointerDown(contact, buttons)
		}
	case tea.MouseReleaseMsg:
		if mouse.Button == tea.MouseNone { // the oldest protocol does not say which
			buttons = f.buttons
		}
		if buttons != 0 {
			f.buttons &^= buttons
			_ = f.input.PointerUp(contact, buttons)
		}
	case tea.MouseWheelMsg:
		direction := wheelDirections[mouse.Button]
		_ = f.input.PointerMove(contact)
		_ = f.input.Scroll(direction.X*wheelStep, direction.Y*wheelStep)
	default:
		_ = f.input.PointerMove(contact)
	}
}
