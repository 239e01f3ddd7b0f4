package tactustest

import (
	"os"
	"testing"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
)

// Replay starts an app as [Start] does, plays the recording at path on it, and
// returns it in its final state. A file that cannot be played, or a frame whose
// checksum differs, fails the test. A file that is cut short plays up to its last
// whole frame. The test's log says so, and also if no checksum was compared, or if
// something happened that the recording does not hold.
// Afterwards the app's input and its wall clock stay cut off from everything but
// the recording. The calling goroutine owns the app.
func Replay(tb testing.TB, path string, cfg app.Config) *App {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatalf("tactustest: cannot play: %v", err)
		return nil
	}
	defer file.Close()
	player, err := replay.NewPlayer(file)
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
		return nil
	}
	a := Start(tb, player.Config(cfg))
	if err := player.Run(tb.Context()); err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	result := player.Result()
	if result.CutShort {
		tb.Logf("%s is cut short, and played up to frame %d", path, result.Frames)
	}
	if result.Checked == 0 || result.AtLimit || result.Unrecorded != "" {
		tb.Logf("%s: %v", path, result)
	}
	return a
}
