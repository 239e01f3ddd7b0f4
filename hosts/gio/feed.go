package gio

import (
	"cmp"
	"image"
	"math"

	"gioui.org/io/clipboard"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/tactus/tactus/plugins/input"
)

// feeder hands the events in a FrameEvent to the input plugin. It ignores that
// plugin's errors: a size of 0 is refused, and the last one stays. Owner only.
type feeder struct {
	input        *input.Input
	shares       bool           // with widgets, which come first
	filters      []event.Filter // of the running call, in memory that is reused
	pointer      event.Filter
	keyboard     keyboard
	text         textInput
	buttons      input.Buttons // the mouse's that are down
	x11, inNotch bool
	size         image.Point
	ratio        float64
}

const anyModifiers = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper

func (f *feeder) connect(in *input.Input, shares bool) {
	anyScroll := pointer.ScrollRange{Min: -math.MaxInt16, Max: math.MaxInt16}
	f.input, f.shares, f.keyboard.input = in, shares, in
	f.text = textInput{input: in, keyboard: &f.keyboard}
	f.pointer = pointer.Filter{
		Target:  f,
		Kinds:   pointer.Press | pointer.Release | pointer.Move | pointer.Drag | pointer.Scroll | pointer.Leave | pointer.Cancel,
		ScrollX: anyScroll, ScrollY: anyScroll,
	}
}

// feedFirst feeds, before the tick, what no widget can want.
func (f *feeder) feedFirst(gtx layout.Context) {
	size, ratio := gtx.Constraints.Max, float64(gtx.Metric.PxPerDp)
	if ratio == 0 { // which in Gio means 1
		ratio = 1
	}
	if size != f.size || ratio != f.ratio {
		f.size, f.ratio = size, ratio
		_ = f.input.Resize(float64(size.X)/ratio, float64(size.Y)/ratio, ratio)
	}

	area := clip.Rect{Max: size}.Push(gtx.Ops) // under the widgets, so a press on one stops there
	event.Op(gtx.Ops, f)
	area.Pop()
	if gtx.Focused(nil) { // Gio gives text only to whoever has the focus
		gtx.Execute(key.FocusCmd{Tag: f})
	}

	f.filters = append(f.filters[:0], f.pointer)
	if f.shares {
		// A widget must not take the release of a key whose press was fed.
		for _, name := range f.keyboard.down {
			f.filters = append(f.filters, key.Filter{Name: name, Optional: anyModifiers})
		}
	} else {
		f.filters = append(f.filters, key.Filter{Name: key.NameTab, Optional: anyModifiers}) // unless named, it moves Gio's focus
		f.addKeyboardFilters()
	}
	f.feedEvents(gtx)
}

// feedRest feeds the keys and text that the widgets have left, for the next frame.
func (f *feeder) feedRest(gtx layout.Context) {
	if f.shares {
		f.filters = f.filters[:0]
		f.addKeyboardFilters()
		f.feedEvents(gtx)
	}
	f.text.report(gtx, f)
}

func (f *feeder) addKeyboardFilters() {
	f.filters = append(f.filters,
		key.Filter{Optional: anyModifiers}, key.FocusFilter{Target: f}, transfer.TargetFilter{Target: f, Type: clipboardType})
}

func (f *feeder) feedEvents(gtx layout.Context) {
	for e, ok := gtx.Event(f.filters...); ok; e, ok = gtx.Event(f.filters...) {
		switch e := e.(type) {
		case key.Event:
			f.feedKey(gtx, e)
		case pointer.Event:
			f.feedPointer(e)
		default:
			f.text.feed(e)
		}
	}
	f.text.flush()
	f.keyboard.releaseDue(gtx.Now)
}

func (f *feeder) feedKey(gtx layout.Context, e key.Event) {
	f.text.flush()
	if e.State == key.Press {
		types := f.keyboard.types(e)
		if !types && !isModifier(e.Name) && !f.text.isComposing() {
			f.text.forget()
		}
		switch focused := gtx.Focused(f); {
		case f.shares && !focused && types:
			return // into a widget, which takes the text and leaves the key
		case focused && e.Name == "V" && e.Modifiers == key.ModShortcut:
			gtx.Execute(clipboard.ReadCmd{Tag: f})
		}
	}
	f.keyboard.feed(e, gtx.Now)
}

func (f *feeder) feedPointer(e pointer.Event) {
	contact := input.Contact{X: float64(e.Position.X) / f.ratio, Y: float64(e.Position.Y) / f.ratio, Time: e.Time}
	if e.Source == pointer.Touch {
		contact.Device, contact.ID = input.Touch, 1+int(e.PointerID) // 0 is the mouse
	}
	switch e.Kind {
	case pointer.Cancel:
		// This is how a loss of focus comes in its place among the keys. The
		// ConfigEvent overtakes presses, which would then stay down.
		f.buttons, f.keyboard.down = 0, nil
		f.input.ReleaseAll()
	case pointer.Leave:
		if contact.Device == input.Mouse && f.buttons == 0 { // a drag goes on outside the window
			f.input.PointerCancel(contact.ID)
		}
	case pointer.Move, pointer.Drag:
		_ = f.input.PointerMove(contact)
	case pointer.Scroll:
		f.scroll(float64(e.Scroll.X), float64(e.Scroll.Y))
	case pointer.Press:
		_ = f.input.PointerDown(contact, f.changedButtons(e))
	case pointer.Release:
		if released := f.changedButtons(e); released != 0 {
			_ = f.input.PointerUp(contact, released)
		}
	}
}

// notch is how many window pixels the input plugin expects for a notch of the wheel.
const notch = 100

// scroll feeds Gio's device pixels as window pixels. X11 has only notches, for each of
// which Gio sends two events of a few pixels: the button's press, and its release.
func (f *feeder) scroll(x, y float64) {
	if !f.x11 {
		_ = f.input.Scroll(x/f.ratio, y/f.ratio)
	} else if f.inNotch = !f.inNotch; f.inNotch {
		_ = f.input.Scroll(notch*float64(cmp.Compare(x, 0)), notch*float64(cmp.Compare(y, 0)))
	}
}

// changedButtons returns what e pressed or released. Gio tells those that are
// down after it, with the input plugin's bits.
func (f *feeder) changedButtons(e pointer.Event) input.Buttons {
	if e.Source == pointer.Touch {
		return input.Primary
	}
	was := f.buttons
	f.buttons = input.Buttons(e.Buttons)
	if e.Kind == pointer.Press {
		return f.buttons &^ was
	}
	return was &^ f.buttons
}
