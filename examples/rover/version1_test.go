package rover

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
)

// The recording holds clicks and a drag, which did nothing when it was made.
func TestAVersion1RecordingEndsInTheSameState(t *testing.T) {
	want, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	played, result, err := replay.PlayFile(t.Context(), "testdata/v1.rec", Config(nil))
	require.NoError(t, err)
	assert.Equal(t, string(want), app.Require(played, Game).State().JSON()+"\n")
	assert.Equal(t, result.Frames, result.Checked)
}
