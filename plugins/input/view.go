package input

import (
	"fmt"
	"iter"
	"slices"
)

// View reads input, and can neither feed nor bind. What it tells of edges and
// movements covers the current frame for the View of an [Input], and the last
// Advance for that of a [Reader]. It is a small handle, to be passed by value.
type View struct {
	in   *Input
	span *span
}

// Action returns the action of this name, from the newest open layer that has
// one, or else the app's own, or else that of a layer that closed lately. It
// panics if there is none, since a misspelt action would otherwise just never
// happen. Owner only.
func (v View) Action(name string) *Action {
	b := &v.in.bindings
	if past := v.in.past; past != nil {
		if a := past.action(name); a != nil {
			return a
		}
	}
	for _, l := range slices.Backward(b.layers) {
		if a := l.byName[name]; a != nil {
			return a
		}
	}
	for _, a := range slices.Backward(b.retired) {
		if a.name == name {
			return a
		}
	}
	var names []string
	for _, known := range v.in.Actions() {
		names = append(names, known.name)
	}
	panic(fmt.Sprintf("tactus: there is no action %q; Bind it first, or use one of %q", name, names))
}

// Pressed reports whether a became held. Owner only.
func (v View) Pressed(a *Action) bool { return v.Presses(a) > 0 }

// Released reports whether a ceased to be held. Owner only.
func (v View) Released(a *Action) bool { return v.Releases(a) > 0 }

// Presses counts the presses of a. Owner only.
func (v View) Presses(a *Action) int { return v.edgesOf(a).presses }

// Releases counts the releases of a. Owner only.
func (v View) Releases(a *Action) int { return v.edgesOf(a).releases }

// Held is [Action.Held], which is the same for every reader. Owner only.
func (v View) Held(a *Action) bool { return a.Held() }

// Value is [Action.Value], which is the same for every reader. Owner only.
func (v View) Value(a *Action) float64 { return a.Value() }

// Vector is [Action.Vector], which is the same for every reader. Owner only.
func (v View) Vector(a *Action) Vector { return a.Vector() }

func (v View) edgesOf(a *Action) edges {
	if a == nil || a.layer.in != v.in {
		panic("tactus: the action is nil or belongs to another app; pass one that this app's Bind returned")
	}
	if v.span == &v.in.frame {
		return a.read().inFrame
	}
	if past := v.in.past; past != nil {
		return past.find(a).edges
	}
	return v.span.cursorOf(a).edges
}

// events returns the view's span, or that of the step that is being run again. what
// names the part that is wanted.
func (v View) events(what string) *span {
	if past := v.in.past; past != nil {
		return &past.local(what).span
	}
	return v.span
}

// Keystrokes yields the presses of keys and buttons in order, bound or not, and
// without auto-repeat: at most 1,024. An axis or trigger counts as it passes half
// way. It is how a game waits for any key. Owner only.
func (v View) Keystrokes() iter.Seq[Keystroke] {
	return slices.Values(v.events("keystrokes").keystrokes)
}

// Pointer returns the primary pointer: the one that was last heard of, except
// that a pressed one keeps its place. It outlasts its contact, so the end of a
// touch still has a position. Owner only.
func (v View) Pointer() Pointer {
	if past := v.in.past; past != nil {
		return past.local("the pointer").primary
	}
	return v.in.pointers.primary
}

// Contacts yields the pointers that are present, oldest first: at most 32. Owner only.
func (v View) Contacts() iter.Seq[Pointer] {
	return func(yield func(Pointer) bool) {
		if past := v.in.past; past != nil {
			slices.Values(past.local("the pointer").contacts)(yield)
			return
		}
		for i := range v.in.pointers.contacts {
			if !yield(v.in.pointers.contacts[i].Pointer) {
				return
			}
		}
	}
}

// Samples yields the pointer events in order: at most 1,024, after which the
// state still follows them. Owner only.
func (v View) Samples() iter.Seq[Sample] { return slices.Values(v.events("the pointer").samples) }

// Gestures yields the gestures in order, at most 1,024, except for those that a modal
// layer took. Owner only.
func (v View) Gestures() iter.Seq[Gesture] { return v.GesturesIn(&v.in.base) }

// GesturesIn is [View.Gestures] for a layer: it yields those of the presses that began
// once it was open, unless a modal layer above took them. A drag that a modal layer
// interrupts still gets its DragEnd. Owner only.
func (v View) GesturesIn(l *Layer) iter.Seq[Gesture] {
	gestures := v.events("gestures").gestures
	return func(yield func(Gesture) bool) {
		for i := range gestures {
			if g := &gestures[i]; g.reaches(l) && !yield(g.Gesture) {
				return
			}
		}
	}
}

// Movement returns how far the primary pointer moved, in logical units. Owner only.
func (v View) Movement() Vector { return v.events("the pointer").movement }

// Wheel returns how far the wheel moved, in window pixels. Owner only.
func (v View) Wheel() Vector { return v.events("the wheel").wheel }

// Viewport returns the logical size and its place in the window. Owner only.
func (v View) Viewport() Viewport {
	if past := v.in.past; past != nil {
		return past.local("the viewport").viewport
	}
	return v.in.viewport
}
