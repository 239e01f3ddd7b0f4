package words

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearestTakesTyposAndAbbreviations(t *testing.T) {
	known := []string{"End", "Escape", "Space", "ControlLeft", "ControlRight", "maxFps", "maxDelta"}
	for typed, want := range map[string]string{
		"Spcae": "Space", "esc": "Escape", "control": "ControlLeft", "max_delat": "maxDelta", "fps": "maxFps", "END": "End",
	} {
		name, isNear := Nearest(typed, known)
		assert.Equal(t, want, name, typed)
		assert.True(t, isNear, typed)
	}
	for _, typed := range []string{"", "quit", strings.Repeat("space", 1<<18)} {
		name, isNear := Nearest(typed, known)
		assert.Contains(t, known, name)
		assert.False(t, isNear)
	}
}
