package hostkit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func TestAHiddenWindowPausesTheAppUnlessItRunsHidden(t *testing.T) {
	for _, runHidden := range []bool{false, true} {
		a := tactustest.Start(t, app.Config{})
		window := hostkit.NewVisibility(a.App, runHidden)
		window.SetHidden(true)
		window.SetHidden(true)
		assert.True(t, window.Hidden())
		assert.Equal(t, !runHidden, a.Time.IsPaused())
		window.SetHidden(false)
		assert.False(t, a.Time.IsPaused())
	}
}

func TestAChordIsFedOnlyWhereItMatters(t *testing.T) {
	in := tactustest.Start(t, app.Config{}).Input
	save := input.Chord(input.Control, input.KeyS)
	in.Bind("save", save)
	in.Bind("forward", input.KeyW)
	control := hostkit.Modifiers{Control: true}
	assert.Equal(t, save, control.KeyToFeed(in, input.KeyS))
	assert.Equal(t, input.KeyW, control.KeyToFeed(in, input.KeyW))
	assert.Equal(t, input.ControlLeft, control.Chord(input.ControlLeft))
	assert.Empty(t, control.Chord(""))
}

func TestEachPulseIsAPressThatLastsOneFrame(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	undo := a.Input.Bind("undo", input.Chord(input.Control, input.KeyZ))
	pulses := hostkit.NewPulses(a.App)
	defer pulses.Close()
	pulses.Press(input.Chord(input.Control, input.KeyZ))
	pulses.Press(input.Chord(input.Control, input.KeyZ))
	a.Frames(1)
	assert.Equal(t, 2, undo.Presses())
	assert.True(t, undo.Held())
	a.Frames(1)
	assert.False(t, undo.Held())
}

func TestAPasteHasOneKindOfLineEndAndIsNeverCutShort(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	require.NoError(t, hostkit.Paste(a.Input, "a\r\nb\rc\n"))
	a.Frames(1)
	assert.Equal(t, "a\nb\nc\n", a.Input.Text())
	require.Error(t, hostkit.Paste(a.Input, strings.Repeat("\r\n", hostkit.MaxPaste)[:hostkit.MaxPaste]))
}

func TestAStickThatTremblesHasNotMoved(t *testing.T) {
	assert.False(t, hostkit.StickMoved(0, 0.01))
	assert.False(t, hostkit.StickMoved(1, 1))
	assert.True(t, hostkit.StickMoved(0, 0.03))
	assert.True(t, hostkit.StickMoved(0.01, 0))
	assert.True(t, hostkit.StickMoved(-0.99, -1))
}
