package input_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

var (
	ctrlS      = input.Chord(input.Control, input.KeyS)
	ctrlShiftS = input.Chord(input.Shift, input.Control, input.KeyS)
)

func down(in *input.Input, keys ...input.Key) {
	for _, key := range keys {
		in.KeyDown(key)
	}
}

// pressedNames lists the actions that were pressed in the last frame.
func pressedNames(in *input.Input) (names []string) {
	for _, a := range in.Actions() {
		if a.Pressed() {
			names = append(names, a.Name())
		}
	}
	return names
}

func TestAChordMatchesTheModifiersAtTheMomentOfThePress(t *testing.T) {
	a, in := start(t)
	save, back := in.Bind("save", ctrlS), in.Bind("back", input.KeyS)
	down(in, input.ControlLeft, input.KeyS)
	in.KeyUp(input.ControlLeft)
	assert.Equal(t, pressed, next(a, save))
	assert.False(t, back.Pressed())
	in.KeyDown(input.KeyS)
	assert.Equal(t, quiet, next(a, back), "auto-repeat")
	in.KeyUp(input.KeyS)
	assert.Equal(t, released, next(a, save))

	down(in, input.KeyS, input.ControlRight, input.KeyS)
	assert.Equal(t, pressed, next(a, back))
	assert.False(t, save.Pressed(), "the modifier came too late")
}

func TestAChordNeedsExactlyItsModifiersAndABareKeyNone(t *testing.T) {
	for want, presses := range map[string][][]input.Key{
		"back":         {{input.KeyS}, {input.AltLeft, input.KeyS}, {input.Chord(input.Alt, input.KeyS)}, {input.AltLeft, ctrlS}},
		"save":         {{input.ControlRight, input.KeyS}, {input.ControlRight, input.ControlLeft, input.KeyS}, {ctrlS}},
		"run, save as": {{input.ShiftRight, input.ControlLeft, input.KeyS}, {input.ShiftLeft, ctrlS}},
		"save as":      {{ctrlShiftS}},
		"left only":    {{input.MetaLeft, input.KeyS}},
		"run, back":    {{input.MetaRight, input.ShiftLeft, input.KeyS}},
	} {
		for _, keys := range presses {
			a, in := start(t)
			in.Bind("run", input.Shift)
			in.Bind("back", input.KeyS)
			in.Bind("save", ctrlS)
			in.Bind("save as", ctrlShiftS)
			in.Bind("left only", input.Chord(input.MetaLeft, input.KeyS))
			down(in, keys...)
			a.Frames(1)
			assert.Equal(t, want, strings.Join(pressedNames(in), ", "), keys)
		}
	}
}

func TestAltGrIsNoModifier(t *testing.T) {
	for want, keys := range map[string][]input.Key{
		"":     {input.ControlLeft, input.AltRight, input.KeyS},
		"save": {input.ControlLeft, input.AltRight, input.ControlRight, input.KeyS},
		"both": {input.ControlLeft, input.AltLeft, input.KeyS},
	} {
		a, in := start(t)
		in.Bind("save", ctrlS)
		in.Bind("both", input.Chord(input.Control, input.Alt, input.KeyS))
		in.Bind("alt", input.Chord(input.Alt, input.KeyS))
		down(in, keys...)
		fed(t, in.Type("ś"))
		a.Frames(1)
		assert.Equal(t, want, strings.Join(pressedNames(in), ", "), keys)
		assert.Equal(t, "ś", in.Text())
		assert.False(t, in.IsBound(input.Chord(input.ControlLeft, input.AltRight, input.KeyS)))
	}
}

func TestAModifierOfEitherSideIsHeldWhileOneSideIs(t *testing.T) {
	a, in := start(t)
	run := in.Bind("run", input.Shift)
	down(in, input.ShiftLeft, input.ShiftRight)
	in.KeyUp(input.ShiftLeft)
	assert.Equal(t, pressed, next(a, run))
	in.KeyUp(input.ShiftRight)
	assert.Equal(t, released, next(a, run))
}

func TestAChordCanEndInAMouseButton(t *testing.T) {
	a, in := start(t)
	in.Bind("select", input.MouseLeft)
	in.Bind("extend", input.Chord(input.Shift, input.MouseLeft))
	in.KeyDown(input.ShiftLeft)
	fed(t, in.PointerDown(mouse(0, 0), input.Primary))
	a.Frames(1)
	assert.Equal(t, []string{"extend"}, pressedNames(in))
}

func TestHostsCanAskAboutChords(t *testing.T) {
	_, in := start(t)
	in.Bind("back", input.KeyS, "A+B")
	in.Bind("save", ctrlS)
	in.Bind("print", input.Chord(input.Control, input.KeyP))
	in.Bind("run", input.Shift)
	for key, want := range map[input.Key]bool{
		ctrlS: true, input.KeyS: true, ctrlShiftS: false, input.KeyP: false, input.ShiftRight: true, input.ControlLeft: false, "A+B": true,
	} {
		assert.Equal(t, want, in.IsBound(key), key)
	}
	assert.Equal(t, []string{"save"}, in.ActionsOf(ctrlS))
	assert.Equal(t, []string{"back"}, in.ActionsOf(ctrlShiftS))
	assert.Equal(t, []string{"back"}, in.ActionsOf(input.Chord(input.Alt, input.KeyS)))
}

func TestChordsParseAsMenusWriteThem(t *testing.T) {
	for name, want := range map[string]input.Key{
		"Ctrl+S": ctrlS, " shift + CONTROL + s\n": ctrlShiftS, string(ctrlShiftS): "Control+Shift+KeyS", "ctrl+ы": ctrlS,
		"Cmd+1": "Meta+Digit1", "Alt+Up": "Alt+ArrowUp", "Ctrl++": "Control+Equal", "Ctrl + /": "Control+Slash",
		"AltRight+F4": "AltRight+F4", "Ctrl+Shift": "Control+Shift", "Shift+MouseLeft": "Shift+MouseLeft", "Alt+É": "Alt+é",
		"shift": input.Shift, "é": "é",
	} {
		key, err := input.ParseKey(name)
		require.NoError(t, err)
		assert.Equal(t, want, key, name)
	}
}

func TestABadChordsErrorNamesThePartAndTheNearestKey(t *testing.T) {
	for name, want := range map[string]string{
		"Ctrl+Spcae": `tactus: in the chord "Ctrl+Spcae", there is no key "Spcae"; did you mean "Space"?`,
		"Crtl+S":     `there is no key "Crtl"; did you mean "Control"?`,
		"Shfit+S":    `there is no key "Shfit"; did you mean "Shift"?`,
		"S+Ctrl":     `"S" is no modifier`,
		"Ctrl+":      "a key is missing",
		"+S":         "a key is missing",
		"Ctrl+\x1b[2J" + strings.Repeat("x", 1<<20): `there is no key "\x1b[2Jxxx`,
	} {
		_, err := input.ParseKey(name)
		require.ErrorContains(t, err, want)
		assert.Less(t, len(err.Error()), 200)
	}
	assert.PanicsWithValue(t, `tactus: Chord with "KeyS" before its last key; only Control, Shift, Alt and Meta can stand there`,
		func() { input.Chord(input.KeyS, input.Control) })
}

func TestEveryPrintableCharacterHasAKeyThatParses(t *testing.T) {
	characters := []rune("éß日ёїς")
	for r := ' '; r <= '~'; r++ {
		characters = append(characters, r)
	}
	for _, r := range characters {
		key, err := input.ParseKey(string(input.KeyOf(r)))
		require.NoError(t, err, "%q", r)
		assert.Equal(t, input.KeyOf(r), key)
	}
}

func TestCaseAndLayoutDoNotChangeACharactersKey(t *testing.T) {
	for key, characters := range map[input.Key]string{
		input.KeyW: "wWцЦ", input.KeyC: "cсψ", input.Digit1: "1!", input.Slash: "/?", "é": "éÉ", "世": "世", "\u0301": "\u0301", "": "\x1b\x00\ufffd",
	} {
		for _, r := range characters {
			assert.Equal(t, key, input.KeyOf(r), "%q", r)
		}
	}
}
