package bubbletea_test

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/input"
)

func TestKeysHaveTheirCodes(t *testing.T) {
	for want, key := range map[input.Key]tea.KeyPressMsg{
		input.KeyW:      {Code: 'ц', Text: "ц"},
		input.KeyQ:      {Code: 'a', BaseCode: 'q', Text: "a"},
		input.Slash:     {Code: '?', Text: "?"},
		input.Space:     {Code: tea.KeySpace, Text: " "},
		"é":             {Code: 'é', Text: "é"},
		input.ArrowUp:   {Code: tea.KeyUp},
		input.Backspace: {Code: tea.KeyBackspace},
		input.F12:       {Code: tea.KeyF12},
		input.Numpad7:   {Code: tea.KeyKp7},
		input.ShiftLeft: {Code: tea.KeyLeftShift, Mod: tea.ModShift},

		input.Chord(input.Shift, input.Tab):               {Code: tea.KeyTab, Mod: tea.ModShift},
		input.Chord(input.Control, input.Alt, input.KeyS): {Code: 's', Mod: tea.ModCtrl | tea.ModAlt},
	} {
		a, h := headless(t, recorder{})
		action := a.Input.Bind("action", want)
		h.Send(key)
		a.Frames(1)
		assert.True(t, action.Pressed() && action.Held(), want)
		a.Frames(1)
		assert.True(t, action.Released() && !action.Held(), "%s is down for one frame", want)
	}
}

func TestAKeyWithNoCodeStillTypes(t *testing.T) {
	a, h := headless(t, recorder{})
	h.Send(tea.KeyPressMsg{Code: tea.KeyExtended, Text: "👩‍🚀"})
	h.Send(tea.KeyReleaseMsg{Code: tea.KeyMute})
	a.Frames(1)
	assert.Equal(t, "👩‍🚀", a.Input.Text())
	assert.Zero(t, a.Input.Dropped())
}

func TestEachPressInAFrameCounts(t *testing.T) {
	a, h := headless(t, recorder{})
	down := a.Input.Bind("down", input.KeyJ)
	h.Type("jJj")
	a.Frames(1)
	assert.Equal(t, 3, down.Presses())
}

func TestAKeyIsHeldWhereItsReleaseIsReported(t *testing.T) {
	for name, end := range map[string]tea.Msg{
		"the release":            tea.KeyReleaseMsg{Code: 'w'},
		"a blur":                 tea.BlurMsg{},
		"a resume":               tea.ResumeMsg{},
		"another process":        tea.Exec(slowProcess{}, nil)(),
		"the end of the reports": tea.KeyboardEnhancementsMsg{},
	} {
		a, h := headless(t, recorder{})
		run := a.Input.Bind("run", input.Chord(input.Shift, input.KeyW))
		h.Send(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyReportEventTypes})
		h.Type("W")
		a.Frames(30)
		h.Send(tea.KeyPressMsg{Code: 'w', Mod: tea.ModShift, Text: "W", IsRepeat: true})
		a.Frames(1)
		assert.True(t, run.Held() && !run.Pressed(), name)
		h.Send(end)
		a.Frames(1)
		assert.False(t, run.Held(), name)
	}
}

func TestKeysWhoseReleaseMayNotComeDoNotStick(t *testing.T) {
	for flags, held := range map[int]bool{
		ansi.KittyReportEventTypes:                                        false,
		ansi.KittyReportEventTypes | ansi.KittyReportAllKeysAsEscapeCodes: true,
	} {
		a, h := headless(t, recorder{})
		action := a.Input.Bind("action", input.Enter, input.Tab, input.Slash)
		h.Send(tea.KeyboardEnhancementsMsg{Flags: flags})
		h.Type("\n\t/")
		a.Frames(2)
		assert.Equal(t, held, action.Held())
	}
}

func TestAPasteIsTextAndPressesNoKey(t *testing.T) {
	a, h := headless(t, recorder{})
	quit := a.Input.Bind("quit", input.KeyQ)
	h.Send(tea.PasteMsg{Content: "q\r\nq\rq"})
	h.Send(tea.PasteMsg{Content: strings.Repeat("q", input.MaxText)})
	a.Frames(1)
	assert.Equal(t, "q\nq\nq", a.Input.Text())
	assert.EqualValues(t, 1, a.Input.Dropped())
	assert.False(t, quit.Pressed())
}

func TestTheMouseAndTheSizeAreInWindowPixels(t *testing.T) {
	a, h := headless(t, recorder{})
	after := func(msg tea.Msg) input.Pointer {
		h.Send(msg)
		a.Frames(1)
		return a.Input.Pointer()
	}
	assert.Equal(t, input.Pointer{X: 84, Y: 88, Buttons: input.Secondary}, after(tea.MouseClickMsg{X: 10, Y: 5, Button: tea.MouseRight}))
	assert.Zero(t, after(tea.MouseReleaseMsg{X: 10, Y: 5, Button: tea.MouseRight}).Buttons)
	after(tea.MouseClickMsg{Button: tea.MouseLeft})
	assert.Zero(t, after(tea.MouseReleaseMsg{}).Buttons, "a release that names no button")
	moved := after(tea.MouseMotionMsg{X: 1, Y: 2})
	assert.Equal(t, input.Pointer{X: 12, Y: 40, Velocity: moved.Velocity}, moved)
	assert.InDelta(t, 32*30, moved.Velocity.Y, 1, "two rows in two frames, by the app's clock")
	after(tea.MouseWheelMsg{Button: tea.MouseWheelUp})
	assert.Equal(t, input.Vector{Y: -48}, a.Input.Wheel())

	after(tea.WindowSizeMsg{})
	assert.Equal(t, [2]float64{640, 384}, [2]float64{a.Input.Viewport().Width, a.Input.Viewport().Height})
}

func TestAltGrFiresNoChordAndACombiningMarkIsTyped(t *testing.T) {
	a, h := headless(t, recorder{})
	chords := a.Input.Bind("chords", input.Chord(input.Control, input.KeyS), input.Chord(input.Control, input.Alt, input.KeyS))
	h.Send(tea.KeyPressMsg{Code: 'ś', BaseCode: 's', Mod: tea.ModCtrl | tea.ModAlt, Text: "ś"})
	h.Type("e\u0301")
	a.Frames(1)
	assert.False(t, chords.Pressed())
	assert.Equal(t, "śe\u0301", a.Input.Text())
}

func TestAKeyUnderCommandNeedsNoRelease(t *testing.T) {
	a, h := headless(t, recorder{})
	undo := a.Input.Bind("undo", input.Chord(input.Meta, input.KeyZ))
	h.Send(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyReportEventTypes})
	for range 2 {
		h.Send(tea.KeyPressMsg{Code: 'z', Mod: tea.ModSuper})
		a.Frames(1)
		assert.Equal(t, 1, undo.Presses())
	}
	a.Frames(1)
	assert.False(t, undo.Held())
}

func TestAReportedRepeatErasesButIsNoPress(t *testing.T) {
	a, h := headless(t, recorder{})
	erase := a.Input.Bind("erase", input.Backspace)
	h.Send(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyReportEventTypes | ansi.KittyReportAllKeysAsEscapeCodes})
	h.Send(tea.KeyPressMsg{Code: tea.KeyBackspace})
	h.Send(tea.KeyPressMsg{Code: tea.KeyBackspace, IsRepeat: true})
	a.Frames(1)
	assert.Equal(t, 1, erase.Presses())
	assert.Equal(t, "a", a.Input.Edit("abc"))
}
