package keycode

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/input"
)

func TestEveryPrintableCharacterOfASCIIHasAKnownKey(t *testing.T) {
	for r := ' '; r <= '~'; r++ {
		key, err := input.ParseKey(string(Of(r)))
		assert.NoError(t, err, "%q", r)
		assert.Equal(t, key, Of(r))
	}
}

func TestShiftDoesNotChangeTheKey(t *testing.T) {
	for key, characters := range map[input.Key]string{input.KeyW: "wW", input.Digit1: "1!", input.Slash: "/?", "": "é世\x1b\x00"} {
		for _, r := range characters {
			assert.Equal(t, key, Of(r), "%q", r)
		}
	}
}
