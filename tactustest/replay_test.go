package tactustest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

// withChecksum is an app whose state is only the given number.
func withChecksum(sum uint64) app.Config {
	return app.Config{Plugins: []app.Plugin{app.Define("state", func(c *app.Context) (uint64, error) {
		app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return sum })
		return sum, nil
	}, replay.Plugin)}}
}

func recordFrames(t *testing.T, cfg app.Config, frames int) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "bug.replay")
	a := tactustest.Start(t, replay.Record(cfg, path))
	a.Frames(frames)
	require.NoError(t, a.Stop(t.Context()))
	return path
}

func TestReplayReturnsTheAppInItsFinalState(t *testing.T) {
	cfg := withChecksum(1)
	path := recordFrames(t, cfg, 60)

	a := tactustest.Replay(t, path, cfg)
	assert.Equal(t, uint64(60), a.Time.Snapshot().Number)
}

func TestReplayFailsTheTestOnABadFileOrADifferentState(t *testing.T) {
	for path, want := range map[string]string{
		recordFrames(t, withChecksum(1), 3): "differs from the recording in frame 1",
		"absent.replay":                     "cannot play",
		"replay_test.go":                    "not a recording",
	} {
		failures := verdictsOf(t, func(tb testing.TB) { tactustest.Replay(tb, path, withChecksum(2)) }) //nolint:thelper // a test's body
		require.Len(t, failures, 1)
		assert.Contains(t, failures[0], want)
	}
}

type logKeeper struct {
	testing.TB
	log string
}

func (k *logKeeper) Logf(format string, args ...any) { k.log += fmt.Sprintf(format, args...) }

func TestReplaySaysThatAFileIsCutShort(t *testing.T) {
	path := recordFrames(t, app.Config{}, 3)
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(path, info.Size()-20))
	keeper := &logKeeper{TB: t}
	tactustest.Replay(keeper, path, app.Config{})
	assert.Contains(t, keeper.log, "is cut short, and played up to frame 2")
}

func TestReplaySaysThatNothingWasChecked(t *testing.T) {
	keeper := &logKeeper{TB: t}
	tactustest.Replay(keeper, recordFrames(t, withChecksum(1), 3), withChecksum(1))
	assert.Empty(t, keeper.log)
	tactustest.Replay(keeper, recordFrames(t, app.Config{}, 3), app.Config{})
	assert.Contains(t, keeper.log, "nothing was checked")
}
