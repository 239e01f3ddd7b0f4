package input_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

func TestTextComesInOrderForOneFrameAndPressesNoKey(t *testing.T) {
	a, in := start(t)
	left := in.Bind("left", input.KeyA)
	fed(t, in.Type("Aa"), in.Type(""), in.Type("é日\n🙂"))
	assert.Equal(t, quiet, next(a, left))
	assert.Equal(t, "Aaé日\n🙂", in.Text())
	a.Frames(1)
	assert.Empty(t, in.Text())
}

func TestOneStepSeesTextOnce(t *testing.T) {
	for _, fps := range []float64{240, 20} {
		var seen []string
		a := stepping(t, func(r *input.Reader) {
			if r.Text() != "" {
				seen = append(seen, r.Text())
			}
		})
		require.NoError(t, a.Input.Type("é日"))
		for range 20 {
			a.Time.Step(1000 / fps)
		}
		assert.Equal(t, []string{"é日"}, seen)
	}
}

func TestBadTextIsRefusedAndCounted(t *testing.T) {
	a, in := start(t)
	jump, most := in.Bind("jump", input.Space), strings.Repeat("x", input.MaxText)
	in.KeyDown(input.Space)
	require.ErrorContains(t, in.Type("caf\xe9"), "not UTF-8")
	require.ErrorContains(t, in.Type(strings.Repeat("x", 100_000_000)), "the text has 100000000 bytes; it must have at most 262144")
	require.NoError(t, in.Type(most))
	require.ErrorContains(t, in.Type("y"), "262144 bytes wait for a frame")
	in.KeyUp(input.Space)
	assert.Equal(t, state{presses: 1, releases: 1}, next(a, jump))
	assert.Len(t, in.Text(), input.MaxText)
	assert.Equal(t, uint64(3), in.Dropped())
	a.Type("y")
	assert.Equal(t, "y", in.Text())
	require.ErrorContains(t, seam.Of(in).Pin(slices.Repeat([]input.Event{{Kind: input.EventText, Text: most}}, 2)), "too much text")
}

func TestAFloodOfSingleCharactersLosesNone(t *testing.T) {
	a, in := start(t)
	text := strings.Repeat("déjà vu ", 2500)
	for _, r := range text {
		in.KeyDown(input.KeyOf(r))
		require.NoError(t, in.Type(string(r)))
		in.KeyUp(input.KeyOf(r))
	}
	a.Frames(1)
	assert.Equal(t, text, in.Text())
}

func TestAReaderFarBehindGetsTheLatestWholeCharacters(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	for range 5 {
		a.Type(strings.Repeat("日", 80_000))
	}
	a.Type("end")
	reader.Advance()
	assert.InDelta(t, input.MaxText, len(reader.Text()), 2)
	assert.True(t, utf8.ValidString(reader.Text()))
	assert.True(t, strings.HasSuffix(reader.Text(), "日end"))
}

func TestAChangeOfTypingReachesASleepingHost(t *testing.T) {
	a, in := start(t, onDemand())
	display := a.Display(60)
	display.Run(time.Second)
	in.SetTyping(true)
	assert.Equal(t, 1, display.Run(time.Second))
	in.SetTyping(true)
	assert.Zero(t, display.Run(time.Second))
	assert.True(t, in.IsTyping())
}

func TestKeystrokesTellOfAnyKeyOnce(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	down(in, input.KeyJ, input.KeyJ, input.GamepadSouth.OnPad(2))
	fed(t, in.PointerDown(mouse(0, 0), input.Middle), in.Analog(input.GamepadLeftX, 0.2), in.Analog(input.GamepadLeftTrigger, 0.6))
	a.Frames(1)
	down(in, input.ControlLeft, input.KeyS)
	a.Frames(2)
	reader.Advance()
	var keys []input.Key
	for k := range reader.Keystrokes() {
		keys = append(keys, k.Chord())
	}
	assert.Equal(t, []input.Key{input.KeyJ, input.GamepadSouth, input.MouseMiddle, input.GamepadLeftTrigger, input.ControlLeft, ctrlS}, keys)
	assert.Empty(t, slices.Collect(in.Keystrokes()))
}

func TestChordsLayersAndPadsAllocateNothing(t *testing.T) {
	a, in := start(t)
	in.Bind("save", ctrlS, input.GamepadSouth).AutoRepeat(0, time.Millisecond)
	in.NewLayer("menu").Bind("down", input.KeyS)
	reader, second, seen := in.NewReader(), input.GamepadSouth.OnPad(1), 0
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		_ = in.ConnectPad(1)
		down(in, input.ControlLeft, input.KeyS, second, ctrlS)
		a.Pinch(100, 100, 40, 160)
		_ = in.DisconnectPad(1)
		in.ReleaseAll()
		a.Frames(1)
		reader.Advance()
		for range reader.Keystrokes() {
			seen += 1 + len(reader.Text())
		}
		for range reader.PadEvents() {
			seen++
		}
	}))
	assert.Equal(t, 21*5, seen)
}

func TestEditFollowsTypingBackspaceAndCorrectionsInOrder(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	fed(t, in.Type("ab"))
	in.KeyDown(input.Backspace)
	fed(t, in.Type("c"))
	a.Frames(1)
	assert.Equal(t, []string{"ac", "abc"}, []string{in.Edit(""), in.Text()})

	in.KeyRepeat(input.Backspace)
	fed(t, in.Type(" 日tne"), in.Replace(2, "he"))
	a.Frames(1)
	reader.Advance()
	assert.Equal(t, []string{"a 日the", "a 日the", " 日the"}, []string{in.Edit("ac"), reader.Edit(""), in.Edit("")})
	require.ErrorContains(t, in.Replace(-1, ""), "it erases -1 characters")
}

func TestAFloodOfCorrectionsIsMergedWithTheSameResult(t *testing.T) {
	a, in := start(t)
	for range 10_000 {
		fed(t, in.Replace(2, "é"))
	}
	a.Frames(1)
	assert.Equal(t, "xxxé", in.Edit(strings.Repeat("x", 10_004)))
	assert.NotZero(t, in.Dropped())
}

func TestComposedTextCanBeReadUntilItIsAcceptedOrGivenUp(t *testing.T) {
	a, in := start(t)
	for want, end := range map[string]func(){"日": func() { fed(t, in.Type("日")) }, "": in.ReleaseAll} {
		fed(t, in.Compose("n"), in.Compose("に"))
		a.Frames(2)
		assert.Equal(t, []string{"に", ""}, []string{in.Composing(), in.Text()})
		end()
		a.Frames(1)
		assert.Equal(t, []string{"", want}, []string{in.Composing(), in.Text()})
	}
}
