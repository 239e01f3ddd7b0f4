package rover

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

// Version 1 holds clicks and a drag, which did nothing when it was made. Version 2
// holds taps on hidden buttons, and presses of keys that had no meaning.
func TestOldRecordingsEndInTheSameState(t *testing.T) {
	for _, name := range []string{"v1", "v2"} {
		want, err := os.ReadFile("testdata/" + name + ".json")
		require.NoError(t, err)
		played, result, err := replay.PlayFile(t.Context(), "testdata/"+name+".rec", Config(nil))
		require.NoError(t, err, name)
		assert.Equal(t, string(want), app.Require(played, Game).State().JSON()+"\n", name)
		assert.Equal(t, result.Frames, result.Checked, name)
	}
}

// The file is json.Marshal of Session.Save, from the release that wrote version 2.
func TestAnOldSavedGamePlaysOn(t *testing.T) {
	text, err := os.ReadFile("testdata/v2-saved.json")
	require.NoError(t, err)
	var saved game.Saved[State]
	require.NoError(t, json.Unmarshal(text, &saved))
	var out sketch
	r := start(t, Config(&out))
	r.Restore(saved)
	again, err := json.Marshal(r.Save().State)
	require.NoError(t, err)
	assert.Contains(t, string(text), string(again))

	r.Hold(time.Second, input.ArrowUp)
	assert.Greater(t, r.State().Steps, saved.State.Steps)
	r.Hold(2*time.Second, input.KeyZ)
	assert.Equal(t, saved.State.Position, r.State().Position, "rewinding stops at the save")
	assert.Empty(t, out.wrong)
}
