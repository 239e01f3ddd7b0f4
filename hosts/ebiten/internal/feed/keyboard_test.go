package feed

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/input"
)

// hold makes keys the ones that are down, and polls.
func (d *desk) hold(text string, keys ...input.Key) {
	d.Keys, d.Text = keys, []rune(text)
	d.poll()
}

func TestModifiersMakeAChordOrTypeText(t *testing.T) {
	for name, c := range map[string]struct {
		modifiers          []input.Key
		sent, action, text string
	}{
		"Ctrl":                           {[]input.Key{input.ControlLeft}, "", "save", ""},
		"Ctrl in a browser":              {[]input.Key{input.ControlLeft}, "s", "save", ""},
		"the right Alt":                  {[]input.Key{input.AltRight}, "", "search", ""},
		"the right Alt in a browser":     {[]input.Key{input.AltRight}, "s", "search", ""},
		"AltGr":                          {[]input.Key{input.AltRight}, "ś", "down", "ś"},
		"AltGr in a browser, on Windows": {[]input.Key{input.ControlLeft, input.AltRight}, "ś", "down", "ś"},
	} {
		d := newDesk(t)
		in := d.app.Input
		in.Bind("save", input.Chord(input.Control, input.KeyS))
		in.Bind("search", input.Chord(input.Alt, input.KeyS))
		in.Bind("down", input.KeyS)
		d.hold(c.sent, append([]input.Key{input.KeyS}, c.modifiers...)...)
		for _, action := range []string{"save", "search", "down"} {
			assert.Equal(t, action == c.action, in.Action(action).Pressed(), "%s: %s", name, action)
		}
		assert.Equal(t, c.text, in.Text(), name)
	}
}

func TestAModifierThatIsUpMakesNoChord(t *testing.T) {
	d := newDesk(t)
	save := d.app.Input.Bind("save", input.Chord(input.Control, input.KeyS))
	d.hold("", input.ControlLeft)
	d.hold("s", input.KeyS)
	assert.False(t, save.Pressed())
	assert.Equal(t, "s", d.app.Input.Text())
}

func TestKeysUnderCmdArePressedAgainAndEndWithIt(t *testing.T) {
	d := newDesk(t)
	undo := d.app.Input.Bind("undo", input.Chord(input.Meta, input.KeyZ))
	for range 2 {
		d.Pressed = []input.Key{input.KeyZ}
		d.hold("z", input.MetaLeft, input.KeyZ)
		assert.Equal(t, 1, undo.Presses())
	}
	d.hold("", input.KeyZ) // Ebitengine was never told of its release
	assert.False(t, undo.Held())
	assert.Empty(t, d.poll())
}

func TestAnInputMethodKeepsItsKeysAndItsTextComesOnce(t *testing.T) {
	d := newDesk(t)
	in := d.app.Input
	submit := in.Bind("submit", input.Enter)
	d.Method = InputMethod{Active: true, Composing: "にほ"}
	d.hold("", input.Backspace)
	assert.Equal(t, []string{"a", "にほ"}, []string{in.Edit("a"), in.Composing()})

	d.Method = InputMethod{Active: true, Committed: "日本"}
	d.hold("日本", input.Enter)
	assert.Equal(t, []string{"a日本", ""}, []string{in.Edit("a"), in.Composing()})
	d.poll()
	assert.False(t, submit.Held())

	d.Pressed = []input.Key{input.Enter}
	d.poll()
	assert.True(t, submit.Pressed())
}

func TestBackspaceRepeatsOnlyWhileTheAppIsTyping(t *testing.T) {
	for typing, want := range map[bool]string{false: "abcde", true: "ab"} {
		d, field := newDesk(t), "abcdef"
		d.app.Input.SetTyping(typing)
		for range 50 { // repeats come after 400, 440 and 480 ms
			d.hold("", input.Backspace)
			field = d.app.Input.Edit(field)
		}
		assert.Equal(t, want, field)
		assert.Equal(t, typing, d.feeder.PollEvery() > 0)
		d.hold("")
		assert.Zero(t, d.feeder.PollEvery())
	}
}
