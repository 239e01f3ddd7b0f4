package rover

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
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
