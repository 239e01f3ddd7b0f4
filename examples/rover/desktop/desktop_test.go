package desktop

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func written(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAMistakeInTheKeysSpoilsNoOtherLineAndIsNotLost(t *testing.T) {
	const text = "thrust: I\nbrake: Dwon\n"
	o := options{keys: written(t, text)}
	start := func() *tactustest.App {
		cfg, _, err := o.config(nil, nil)
		require.NoError(t, err)
		return tactustest.Start(t, cfg)
	}
	a := start()
	assert.ErrorContains(t, (&keysFile{path: o.keys}).Load(a.Input.SetBindings), `file:2: for "brake", there is no key "Dwon"`)
	for _, key := range []input.Key{input.KeyK, input.ArrowDown, input.Enter, input.KeyB, input.Enter, input.KeyN} {
		a.Press(key)
	}
	keys := start().Input.Bindings()
	assert.Equal(t, []input.Key{input.KeyI}, keys[rover.Thrust])
	assert.Contains(t, keys[rover.Brake], input.KeyN)
	kept, err := os.ReadFile(o.keys + ".bak")
	require.NoError(t, err)
	assert.Equal(t, text, string(kept))
}

func TestAWrongCommandLineGetsItsRemedy(t *testing.T) {
	for says, o := range map[string]options{
		"exclude each other": {watch: "a", record: "b"},
		`cannot watch "gone`: {watch: "gone"},
		"not a recording":    {watch: written(t, "a shopping list, and quite a long one")},
	} {
		_, _, err := o.config(nil, nil)
		assert.ErrorContains(t, err, says)
	}
	_, _, err := options{}.config(nil, []string{"run.rec"})
	assert.ErrorContains(t, err, "put -watch before it")
}
