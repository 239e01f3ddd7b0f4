package input_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

func bindGame(in *input.Input) (move *input.Action) {
	in.BindAxis("turn", input.Axis{Negative: input.KeyQ, Positive: input.KeyE, Analog: input.GamepadRightX})
	in.Bind("jump", input.Space, "Pedal")
	return in.BindStick("move",
		input.Stick{Left: input.KeyA, Right: input.KeyD}, input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
}

func TestBindingsAreDataThatJSONKeeps(t *testing.T) {
	_, saved := start(t)
	bindGame(saved)
	require.NoError(t, saved.SetBindings(input.Bindings{"move.left": {input.ArrowLeft, input.KeyH}, "turn.analog": nil}))
	text, err := json.Marshal(saved.Bindings())
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"jump": ["Space", "Pedal"], "turn.negative": ["KeyQ"], "turn.positive": ["KeyE"], "turn.analog": [],
		"move.left": ["ArrowLeft", "KeyH"], "move.right": ["KeyD"], "move.up": [], "move.down": [],
		"move.x": ["GamepadLeftX"], "move.y": ["GamepadLeftY"]
	}`, string(text))

	a, in := start(t)
	move := bindGame(in)
	in.Bind("dash", input.ShiftLeft)
	var loaded input.Bindings
	require.NoError(t, json.Unmarshal(text, &loaded))
	require.NoError(t, in.SetBindings(loaded))
	loaded["dash"] = []input.Key{input.ShiftLeft}
	assert.Equal(t, loaded, in.Bindings(), "an action that is newer than the file keeps its keys")
	in.KeyDown(input.KeyA)
	assert.Equal(t, quiet, next(a, move))
	in.KeyDown(input.KeyH)
	assert.Equal(t, pressed, next(a, move))
	assert.Equal(t, input.Vector{X: -1}, move.Vector())
}

func TestTheDefaultsAreTheFirstKeysOfEachAction(t *testing.T) {
	_, in := start(t)
	bindGame(in)
	first, described := in.Bindings(), seam.Of(in).Describe()
	in.Bind("jump", input.KeyJ)
	in.Unbind("turn")
	require.NoError(t, in.SetBindings(input.Bindings{"move.up": {input.KeyW}}))
	assert.Equal(t, first, in.DefaultBindings())
	require.NoError(t, in.SetBindings(in.DefaultBindings()))
	assert.Equal(t, described, seam.Of(in).Describe())

	menu := in.NewLayer("menu")
	menu.Bind("close", input.Escape)
	require.NoError(t, menu.SetBindings(input.Bindings{"close": {"q"}}))
	assert.Equal(t, []input.Bindings{{"close": {input.KeyQ}}, {"close": {input.Escape}}, first},
		[]input.Bindings{menu.Bindings(), menu.DefaultBindings(), in.Bindings()})
}

func TestUnknownKeysAndActionsAreNamedAndTheRestIsSet(t *testing.T) {
	_, in := start(t)
	bindGame(in)
	want := in.Bindings()
	want["jump"], want["move.up"], want["move.down"] = []input.Key{input.KeyJ}, []input.Key{input.KeyW, input.Escape, ctrlS}, []input.Key{input.KeyS}
	err := in.SetBindings(input.Bindings{
		"jump": {"Spcae", "j"}, "jmup": {input.KeyK}, "fly": {input.KeyF}, "turn.negative": {"Ctrl+"},
		"Move.Up": {" w", "esc", "Ctrl + S", "KeyW"}, "move.down": slices.Repeat([]input.Key{"S"}, 33),
	})
	require.EqualError(t, err, `tactus: there is no action "fly"; remove its keys
tactus: there is no action "jmup"; did you mean "jump"?
tactus: for "jump", there is no key "Spcae"; did you mean "Space"?
tactus: "move.down" has 33 keys; those after the first 32 are left out
tactus: for "turn.negative", in the chord "Ctrl+", a key is missing beside a plus; write one such as "Ctrl+S"`)
	assert.Equal(t, want, in.Bindings())
}

func TestClashesAreTheOtherEntriesThatOnePressWouldDrive(t *testing.T) {
	b := input.Bindings{
		"move.down": {input.KeyS}, "stop": {input.KeyX, input.KeyS}, "save": {ctrlS}, "run": {input.Shift}, "aim": {input.AltLeft},
	}
	for key, want := range map[input.Key][]string{
		input.KeyS: {"move.down", "stop"}, "ControlLeft+KeyS": {"save"}, ctrlShiftS: nil, input.ShiftRight: {"run"}, input.AltRight: nil,
	} {
		assert.Equal(t, want, b.Clashes("jump", key), key)
	}
	assert.Equal(t, []string{"stop"}, b.Clashes("move.down", input.KeyS))
}
