package rover

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
)

// keyRows are the actions that the screen lists. Two more rows follow them.
var keyRows = [...]struct{ action, label string }{
	{Thrust, "Thrust"}, {Brake, "Brake"}, {Left, "Turn left"}, {Right, "Turn right"},
	{Rewind, "Rewind"}, {"pause", "Pause"}, {"start", "Start"}, {"mute", "Mute"},
}

const (
	resetRow = len(keyRows) + iota
	doneRow
	rowCount
)

// The keys that open the screen cannot be changed, so no player is locked out of it.
var openKeys = []input.Key{input.KeyK, input.GamepadNorth}

// keysScreen lets the player change the keys, and keeps them in a store.
type keysScreen struct {
	ctx   *app.Context
	in    *input.Input
	store KeyStore // nil if the keys are not kept

	toggle                 *input.Action
	layer                  *input.Layer // nil while the screen is closed
	up, down, choose, back *input.Action

	row      int
	waiting  bool // for the row's new key
	bindings input.Bindings
	hints    hints
	note     string // about the last change
	fault    string // of the store, or of what it holds
}

func (k *keysScreen) isOpen() bool { return k.layer != nil }

func (k *keysScreen) open() {
	k.layer, k.row, k.note = k.in.NewLayer("keys screen", input.Modal()), 0, ""
	const delay, interval = 400 * time.Millisecond, 90 * time.Millisecond
	k.up = k.layer.Bind("up", input.ArrowUp, input.KeyW, input.GamepadUp).AutoRepeat(delay, interval)
	k.down = k.layer.Bind("down", input.ArrowDown, input.KeyS, input.GamepadDown).AutoRepeat(delay, interval)
	k.choose = k.layer.Bind("choose", input.Enter, input.Space, input.GamepadSouth)
	k.back = k.layer.Bind("back", append([]input.Key{input.Escape, input.GamepadEast}, openKeys...)...)
}

func (k *keysScreen) close() {
	k.layer.Close()
	k.layer, k.waiting = nil, false
}

func (k *keysScreen) update() {
	switch {
	case !k.isOpen():
		if k.toggle.Pressed() {
			k.open()
		}
	case k.waiting:
		k.awaitKey()
	case k.back.Pressed():
		k.close()
	default:
		k.navigate()
	}
}

func (k *keysScreen) navigate() {
	k.row = ((k.row+k.down.Presses()-k.up.Presses())%rowCount + rowCount) % rowCount
	chosen := k.choose.Pressed()
	for g := range k.in.GesturesIn(k.layer) {
		if row, ok := layoutOf(k.in.Viewport()).rowAt(Vec{g.X, g.Y}); ok && g.Kind == input.Tap {
			k.row, chosen = row, true
		}
	}
	switch {
	case !chosen:
	case k.row == doneRow:
		k.close()
	case k.row == resetRow:
		k.change(k.in.DefaultBindings(), "The keys are as they were at first.")
	default:
		k.waiting, k.note = true, ""
	}
}

func (k *keysScreen) awaitKey() {
	for g := range k.in.GesturesIn(k.layer) {
		k.waiting = k.waiting && g.Kind != input.Tap
	}
	for stroke := range k.in.Keystrokes() {
		switch key := stroke.Key; {
		case !k.waiting, key == input.MouseLeft, isAxis(key):
		case key == input.Escape:
			k.waiting = false
		case slices.Contains(openKeys, key):
			k.note = keyName(key) + " opens this screen. Press another key."
		case !hasName(key):
			k.note = "That key cannot be used. Press another."
		default:
			k.assign(keyRows[k.row].action, key)
			k.waiting = false
		}
	}
}

// assign gives an action the key in place of its others on that device, and takes the
// key from any action that had it.
func (k *keysScreen) assign(action string, key input.Key) {
	b, note := k.in.Bindings(), ""
	for _, other := range b.Clashes(action, key) {
		b[other] = slices.DeleteFunc(b[other], func(had input.Key) bool { return len(input.Bindings{other: {had}}.Clashes(action, key)) > 0 })
		note = keyName(key) + " was taken from " + labelOf(other) + "."
	}
	b[action] = append(slices.DeleteFunc(b[action], func(had input.Key) bool { return isPad(had) == isPad(key) }), key)
	k.change(b, note)
}

func (k *keysScreen) change(b input.Bindings, note string) {
	k.ctx.Report("SetBindings", k.in.SetBindings(b))
	k.note = note
	k.save()
	k.refresh()
}

func (k *keysScreen) refresh() {
	k.bindings = k.in.Bindings()
	k.hints = hintsOf(k.bindings)
	k.hints.hasFault = k.fault != ""
}

func labelOf(action string) string {
	label := ""
	for _, row := range keyRows {
		if row.action == action {
			label = row.label
		}
	}
	return cmp.Or(label, action)
}

func isPad(key input.Key) bool { return strings.HasPrefix(string(key), "Gamepad") }

// hasName reports whether a key could be loaded again.
func hasName(key input.Key) bool {
	_, err := input.ParseKey(string(key))
	return err == nil
}

func isAxis(key input.Key) bool {
	first, _, _ := strings.Cut(string(key), "#")
	return slices.Contains([]input.Key{input.GamepadLeftX, input.GamepadLeftY, input.GamepadRightX, input.GamepadRightY}, input.Key(first))
}
