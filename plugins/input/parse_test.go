package input_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

func TestEveryConstantParses(t *testing.T) {
	source, err := os.ReadFile("keys.go")
	require.NoError(t, err)
	constants := regexp.MustCompile(`(\w+) +Key = "(\w+)"`).FindAllStringSubmatch(string(source), -1)
	require.Greater(t, len(constants), 100)
	for _, c := range constants {
		key, err := input.ParseKey(" " + strings.ToUpper(c[2]) + "\n")
		require.NoError(t, err)
		assert.Equal(t, input.Key(c[1]), key)
	}
}

func TestKeysOfOtherPadsParse(t *testing.T) {
	key, err := input.ParseKey("gamepadsouth#2")
	require.NoError(t, err)
	assert.Equal(t, input.GamepadSouth.OnPad(2), key)
	assert.Equal(t, input.GamepadSouth, input.GamepadSouth.OnPad(0))
}

func TestAnUnknownNameGetsTheNearestKnownOne(t *testing.T) {
	for name, want := range map[string]input.Key{
		"Spcae": input.Space, "w": input.KeyW, "7": input.Digit7, "up": input.ArrowUp, "esc": input.Escape, "ArowLeft": input.ArrowLeft,
		"ctrl": input.ControlLeft, "Return": input.Enter, "GamepadSuoth#1": input.GamepadSouth.OnPad(1), "KeyA#1": input.KeyA,
	} {
		_, err := input.ParseKey(name)
		require.EqualError(t, err, fmt.Sprintf("tactus: there is no key %q; did you mean %q?", name, want))
	}
}

func TestAHostileNameStaysShortText(t *testing.T) {
	_, err := input.ParseKey("\x1b[2J" + strings.Repeat("x", 1<<20))
	require.Error(t, err)
	assert.Less(t, len(err.Error()), 150)
	assert.NotContains(t, err.Error(), "\x1b")
}

func TestEnumsPrintAsWords(t *testing.T) {
	assert.Equal(t, "touch swipe down release-all Direction(-1)",
		fmt.Sprint(input.Touch, input.Swipe, input.Down, input.EventReleaseAll, input.Direction(-1)))
}
