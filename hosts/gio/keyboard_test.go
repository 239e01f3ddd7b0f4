package gio

import (
	"testing"
	"time"

	"gioui.org/io/key"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

const ms = time.Millisecond

// typist feeds a keyboard one tick at a time, and counts what the F key did.
type typist struct {
	keyboard

	app   *tactustest.App
	fire  *input.Action
	now   time.Time
	edges [2]int // presses and releases
}

func newTypist(t *testing.T, mergesRepeats bool) *typist {
	t.Helper()
	a := tactustest.Start(t, app.Config{})
	return &typist{
		keyboard: keyboard{input: a.Input, mergesRepeats: mergesRepeats},
		app:      a, fire: a.Input.Bind("fire", input.KeyF), now: time.Unix(1, 0),
	}
}

func (y *typist) tick(after time.Duration, states ...key.State) {
	y.now = y.now.Add(after)
	for _, state := range states {
		y.feed(key.Event{Name: "F", State: state}, y.now)
	}
	y.releaseDue(y.now)
	y.app.Frame(after)
	y.edges[0] += y.fire.Presses()
	y.edges[1] += y.fire.Releases()
}

func TestAutoRepeatPairsAreOnePress(t *testing.T) {
	y := newTypist(t, true)
	y.tick(ms, key.Press)
	y.tick(660*ms, key.Release, key.Press)
	y.tick(40*ms, key.Release)
	y.tick(3*ms, key.Press)
	y.tick(40*ms, key.Release)
	y.tick(100*ms, key.Press) // a slow frame came between the two
	assert.Equal(t, [2]int{1, 0}, y.edges)
	assert.Zero(t, y.nextRelease())
}

func TestARealReleaseIsADeadline(t *testing.T) {
	y := newTypist(t, true)
	y.tick(ms, key.Press)
	y.tick(50*ms, key.Release)
	assert.Equal(t, y.now.Add(repeatGap), y.nextRelease())
	y.tick(repeatGap - ms)
	assert.Equal(t, [2]int{1, 0}, y.edges)
	y.tick(ms)
	assert.Equal(t, [2]int{1, 1}, y.edges)
	assert.Zero(t, y.nextRelease())
	y.tick(ms, key.Press)
	assert.Equal(t, [2]int{2, 1}, y.edges)
}

func TestAnotherKeysPressIsNoRepeat(t *testing.T) {
	y := newTypist(t, true)
	y.tick(ms, key.Press, key.Release)
	y.feed(key.Event{Name: "G", State: key.Press}, y.now)
	y.tick(repeatGap)
	assert.Equal(t, [2]int{1, 1}, y.edges)
}

func TestWhereRepeatsAreBarePressesAReleaseDoesNotWait(t *testing.T) {
	y := newTypist(t, false)
	y.tick(ms, key.Press)
	y.tick(40*ms, key.Press)
	y.tick(ms, key.Release)
	assert.Equal(t, [2]int{1, 1}, y.edges)
}

func TestGiosNamesBecomeCodes(t *testing.T) {
	for name, code := range map[key.Name]input.Key{
		"A": input.KeyA, "!": input.Digit1, key.NameUpArrow: input.ArrowUp, key.NameReturn: input.Enter,
		key.NameSpace: input.Space, key.NameShift: input.ShiftLeft, "É": "é", "": "",
	} {
		assert.Equal(t, code, codeOf(name), name)
	}
}

func TestAltGrFiresNoChordAndItsTextArrives(t *testing.T) {
	for rightAlt, want := range map[bool]int{true: 0, false: 1} {
		s := newStage(t, Options{}, func() {})
		s.keyboard.isRightAltDown = func() bool { return rightAlt }
		presses, both := 0, key.ModCtrl|key.ModAlt
		chords := s.app.Input.Bind("chords", input.Chord(input.Control, input.KeyS), input.Chord(input.Control, input.Alt, input.KeyS))
		alt := s.app.Input.Bind("alt", input.Alt)
		s.app.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { presses += chords.Presses() })
		s.send(press(key.NameCtrl, key.ModCtrl), press(key.NameAlt, both), press("S", both), typed("ś"), letGo("S"), letGo(key.NameAlt))
		assert.Equal(t, want, presses)
		assert.Equal(t, "ś", s.field)
		assert.False(t, alt.Held())
	}
}

func TestAKeyUnderCommandNeedsNoRelease(t *testing.T) {
	y := newTypist(t, false)
	y.feed(press(key.NameCommand, key.ModCommand), y.now)
	y.feed(press("F", key.ModCommand), y.now)
	y.tick(ms)
	y.feed(press("F", key.ModCommand), y.now)
	y.tick(ms)
	y.feed(letGo(key.NameCommand), y.now)
	y.tick(ms)
	assert.Equal(t, [2]int{2, 2}, y.edges)
}

func TestARepeatIsNoPressUnderSuperOrAfterAPause(t *testing.T) {
	y := newTypist(t, false)
	y.feed(press(key.NameSuper, key.ModSuper), y.now)
	y.tick(ms, key.Press)
	y.tick(ms, key.Press)
	y.app.Lifecycle.Push("menu")
	y.app.Lifecycle.Pop("menu")
	y.tick(ms)
	y.tick(ms, key.Press)
	assert.Equal(t, 1, y.edges[0])
}
