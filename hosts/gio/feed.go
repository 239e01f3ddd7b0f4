package gio

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/tactus/tactus/plugins/input"
)

// feeder hands the events in a FrameEvent to the input plugin. It ignores that
// plugin's errors: a size of 0 is refused, and the last one stays. Owner only.
type feeder struct {
	input    *input.Input
	filters  []event.Filter
	keyboard keyboard
	buttons  input.Buttons // the mouse's that are down
	size     image.Point
	ratio    float64
}

func (f *feeder) connect(in *input.Input) {
	const anyModifiers = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper
	anyScroll := pointer.ScrollRange{Min: -math.MaxInt16, Max: math.MaxInt16}
	f.input, f.keyboard.input = in, in
	f.filters = []event.Filter{
		key.Filter{Optional: anyModifiers},
		key.Filter{Optional: anyModifiers, Name: key.NameTab}, // unless named, it moves Gio's focus
		pointer.Filter{
			Target:  f,
			Kinds:   pointer.Press | pointer.Release | pointer.Move | pointer.Drag | pointer.Scroll | pointer.Leave | pointer.Cancel,
			ScrollX: anyScroll, ScrollY: anyScroll,
		},
	}
}

func (f *feeder) feed(gtx layout.Context) {
	size, ratio := gtx.Constraints.Max, float64(gtx.Metric.PxPerDp)
	if ratio == 0 { // which in Gio means 1
		ratio = 1
	}
	if size != f.size || ratio != f.ratio {
		f.size, f.ratio = size, ratio
		_ = f.input.Resize(float64(size.X)/ratio, float64(size.Y)/ratio, ratio)
	}

	area := clip.Rect{Max: size}.Push(gtx.Ops)
	event.Op(gtx.Ops, f)
	area.Pop()
	for e, ok := gtx.Event(f.filters...); ok; e, ok = gtx.Event(f.filters...) {
		switch e := e.(type) {
		case key.Event:
			f.keyboard.feed(e, gtx.Now)
		case pointer.Event:
			f.feedPointer(e)
		}
	}
	f.keyboard.releaseDue(gtx.Now)
}

func (f *feeder) feedPointer(e pointer.Event) {
	contact := input.Contact{X: float64(e.Position.X) / f.ratio, Y: float64(e.Position.Y) / f.ratio}
	if e.Source == pointer.Touch {
		contact.Device, contact.ID = input.Touch, 1+int(e.PointerID) // 0 is the mouse
	}
	switch e.Kind {
	case pointer.Cancel:
		// This is how a loss of focus comes in its place among the keys. The
		// ConfigEvent overtakes presses, which would then stay down.
		f.buttons = 0
		f.input.ReleaseAll()
	case pointer.Leave:
		if contact.Device == input.Mouse && f.buttons == 0 { // a drag goes on outside the window
			f.input.PointerCancel(contact.ID)
		}
	case pointer.Move, pointer.Drag:
		_ = f.input.PointerMove(contact)
	case pointer.Scroll:
		_ = f.input.Scroll(float64(e.Scroll.X)/f.ratio, float64(e.Scroll.Y)/f.ratio)
	case pointer.Press:
		_ = f.input.PointerDown(contact, f.changedButtons(e))
	case pointer.Release:
		if released := f.changedButtons(e); released != 0 {
			_ = f.input.PointerUp(contact, released)
		}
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
