package game

import (
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Frame is what Update may use. Its Number counts the game's Updates and its
// Elapsed sums their Deltas; [Session.Restore] sets both. Under [Game.Hz] Delta is
// one step, and the other times are those of the frame that the step is in.
type Frame struct {
	timeplugin.Frame

	// Input is what happened since the last Update, even one that panicked: actions,
	// text, keystrokes, the pointer, gestures and pads. Read presses and releases
	// here. An Action's own cover a whole frame, which can have no Update or several.
	Input input.View
	Cues  cues.Player

	stage *stage
}

// Pressed reports whether the named action became held since the last Update, by
// any player. Like Released, Held and Value, it panics on a name that was never
// bound. Owner only.
func (f Frame) Pressed(action string) bool { return f.Input.Pressed(f.Input.Action(action)) }

// Released reports whether it ceased to be held since the last Update. Owner only.
func (f Frame) Released(action string) bool { return f.Input.Released(f.Input.Action(action)) }

// Held reports whether it is held now. Owner only.
func (f Frame) Held(action string) bool { return f.Input.Action(action).Held() }

// Value returns its analog value. Owner only.
func (f Frame) Value(action string) float64 { return f.Input.Action(action).Value() }

// Vector returns the direction of the named stick. Owner only.
func (f Frame) Vector(action string) input.Vector { return f.Input.Action(action).Vector() }

// AnyKey returns the first key or button that was pressed since the last Update,
// bound or not. Use it for "press any key", or to rebind an action. Owner only.
func (f Frame) AnyKey() (key input.Key, pressed bool) {
	for stroke := range f.Input.Keystrokes() {
		return stroke.Key, true
	}
	return "", false
}

// Bind is [input.Input.Bind]. Bindings are the player's settings and not part of the
// state, so going back to an earlier state does not undo them. Owner only.
func (f Frame) Bind(action string, keys ...input.Key) *input.Action {
	return f.stage.bindings.Bind(action, keys...)
}

// BindAxis is [input.Input.BindAxis]. Owner only.
func (f Frame) BindAxis(action string, axes ...input.Axis) *input.Action {
	return f.stage.bindings.BindAxis(action, axes...)
}

// BindStick is [input.Input.BindStick]. Owner only.
func (f Frame) BindStick(action string, sticks ...input.Stick) *input.Action {
	return f.stage.bindings.BindStick(action, sticks...)
}

// NewLayer is [input.Input.NewLayer]. Keep the layer in the state: when the game goes
// back, its layers open and close as they were then. Owner only.
func (f Frame) NewLayer(name string, options ...input.LayerOption) *input.Layer {
	return f.stage.bindings.NewLayer(name, options...)
}

// SetTyping is [input.Input.SetTyping]. Owner only.
func (f Frame) SetTyping(typing bool) {
	if f.stage.mode == live {
		f.stage.bindings.SetTyping(typing)
	}
}

// Quit ends the run. The state that this Update returns is the last: it is
// rendered, the app stops, and it stays readable. In a match that waits until the
// step is confirmed. Owner only.
func (f Frame) Quit() {
	if f.stage.quit = true; f.stage.mode == live {
		f.stage.endRun()
	}
}
