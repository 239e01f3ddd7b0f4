package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func boundInput(t *testing.T) *input.Input {
	t.Helper()
	in := tactustest.Start(t, app.Config{}).Input
	in.Bind("jump", input.Space)
	in.Bind("fire", input.KeyF, "Pedal")
	in.Bind("no", input.KeyN)
	in.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD})
	return in
}

// loadBindings returns the entries that the file has changed, and its error without the folder.
func loadBindings(t *testing.T, text string) (changed input.Bindings, faults string) {
	t.Helper()
	in, path := boundInput(t), filepath.Join(t.TempDir(), "keys")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	if err := config.LoadBindings(path, in.SetBindings); err != nil {
		faults = strings.ReplaceAll(err.Error(), path, "keys")
	}
	changed = in.Bindings()
	for name, keys := range in.DefaultBindings() {
		if assert.ObjectsAreEqual(keys, changed[name]) {
			delete(changed, name)
		}
	}
	return changed, faults
}

func TestBindingsSurviveBothFormats(t *testing.T) {
	for name, line := range map[string]string{"keys.yaml": "\njump: [Control+Comma, é]\n", "keys.JSON": "\n  \"jump\": [\"Control+Comma\",\"é\"],\n"} {
		saved, loaded, path := boundInput(t), boundInput(t), filepath.Join(t.TempDir(), "new folder", name)
		require.NoError(t, config.LoadBindings(path, saved.SetBindings), "there is no file yet")
		require.NoError(t, config.SaveBindings(path, saved.Bindings()))
		require.NoError(t, saved.SetBindings(input.Bindings{"jump": {"Ctrl+,", "é"}, "no": nil, "turn.negative": {input.ArrowLeft}}))
		require.NoError(t, config.SaveBindings(path, saved.Bindings()))
		require.NoError(t, config.LoadBindings(path, loaded.SetBindings))
		assert.Equal(t, saved.Bindings(), loaded.Bindings())

		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Contains(t, string(text), line)
		files, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, files, 1)
		require.ErrorContains(t, config.SaveBindings(filepath.Join(path, "keys"), nil), "cannot save the bindings")
	}
}

func TestABindingsFileReadsTheSameHoweverItIsTyped(t *testing.T) {
	for _, text := range []string{
		"jump: [KeyW, ArrowUp]\nfire: [Digit1]",
		"\ufeff# mine\r\njump:\r\n  - KeyW\r\n  - ArrowUp\r\n\r\nfire: Digit1 # the first\r\n",
		"jump: [ＫｅｙＷ, Ｕｐ]\nfire: 1",
		"Jump: w, up\nFIRE: 1\n",
		"{\n\t\"jump\": [\"KeyW\", \"ArrowUp\",],\n\t\"fire\": \"Digit1\",\n}",
		"\xff\xfe" + strings.Join(strings.Split("jump: [W, Up]\nfire: [1]\n", ""), "\x00") + "\x00",
	} {
		changed, faults := loadBindings(t, text)
		assert.Empty(t, faults, text)
		assert.Equal(t, input.Bindings{"jump": {input.KeyW, input.ArrowUp}, "fire": {input.Digit1}}, changed, text)
	}
}

func TestAMistakeInABindingsFileNamesItsLineAndLosesNothingElse(t *testing.T) {
	const asYAML, asJSON = "jump: [KeyW]\n%s\nfire:\n  - KeyX\n", "{ \"jump\": [\"KeyW\"],\n  %s\n  \"fire\": [\n    \"KeyX\"\n  ]\n}\n"
	for _, c := range []struct{ file, line, want string }{
		{asYAML, "no: [Spcae]", `keys:2: for "no", there is no key "Spcae"; did you mean "Space"?`},
		{asYAML, "turn.negativ: [KeyQ]", `keys:2: there is no action "turn.negativ"; did you mean "turn.negative"?`},
		{asYAML, `"\e[2Jcrouch": [KeyC]`, `keys:2: there is no action "\x1b[2Jcrouch"; remove its keys`},
		{asYAML, "jump: [KeyJ]", `keys:2: "jump" is a duplicate, set already on line 1`},
		{asYAML, "turn: {negative: KeyQ}", `keys:2: "turn" must have a list of keys`},
		{asYAML, "no: [KeyN", "keys:2: this is not valid YAML"},
		{asYAML, "no: 'KeyN", "keys:2: this is not valid YAML"},
		{asYAML, "no = KeyN", `keys:2: this is "no = KeyN"; write an action, a colon and its keys`},
		{asYAML, "no:KeyN", "keys:2: a colon needs a space after it"},
		{asYAML, "\tno: [KeyN]", "keys:2: this is not valid YAML"},
		{asJSON, `"no": ["KeyN],`, "keys:2: this is not valid YAML"},
		{asJSON, `"no": ["KeyN",`, "keys:2: this is not valid YAML"},
		{asJSON, `"no": ["KeyN"]`, "keys:3: this is not valid YAML"},
		{asJSON, "// my keys", "keys:2: // starts no comment"},
	} {
		changed, faults := loadBindings(t, fmt.Sprintf(c.file, c.line))
		assert.True(t, strings.HasPrefix(faults, c.want) && !strings.Contains(faults, "\n"), "%s gives %s", c.line, faults)
		assert.Equal(t, input.Bindings{"jump": {input.KeyW}, "fire": {input.KeyX}}, changed, c.line)
	}
}

func TestAnAccentThatWasSavedApartIsTheSameKey(t *testing.T) {
	changed, faults := loadBindings(t, "jump: [e\u0301, Ctrl+e\u0301]")
	assert.Empty(t, faults)
	assert.Equal(t, input.Bindings{"jump": {"é", "Control+é"}}, changed)
}

func TestAnySlipInOneLineOfASavedFileLosesNoOtherLine(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	want := input.Bindings{"fire": {input.KeyX, input.KeyY}, "jump": {input.KeyW}, "turn.negative": {input.KeyQ}}
	for _, name := range []string{"keys.yaml", "keys.json"} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, config.SaveBindings(path, want))
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		in, text := boundInput(t), string(saved)
		for at, character := range text {
			before, line := text[:at], text[strings.LastIndex(text[:at], "\n")+1:at+strings.Index(text[at:], "\n")]
			slips := []string{`"`, "'", "[", "}", ":", "#"}
			for i := range slips {
				slips[i] = before + slips[i] + text[at:]
			}
			if character != '\n' {
				slips = append(slips, before+text[at+1:])
			}
			for _, slipped := range slips {
				require.NoError(t, in.SetBindings(in.DefaultBindings()))
				require.NoError(t, os.WriteFile(path, []byte(slipped), 0o600))
				err := config.LoadBindings(path, in.SetBindings)
				for entry, keys := range want {
					if !strings.Contains(line, entry) {
						assert.Equal(t, keys, in.Bindings()[entry], "%s%v", slipped, err)
					}
				}
			}
		}
	}
}

func TestABindingsFileOfRubbishIsGivenUp(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	for _, line := range []string{"x%d: [y]\n", "x%d: [y\n"} {
		var text strings.Builder
		for i := range 5000 {
			fmt.Fprintf(&text, line, i)
		}
		changed, faults := loadBindings(t, text.String())
		assert.Empty(t, changed)
		assert.Len(t, strings.Split(faults, "\n"), 100)
	}
}
