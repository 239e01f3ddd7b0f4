package replay_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// testdata/v3.replay holds every kind of record, budgeted work and a match. It is never
// recorded again, so the game below must not change.
func versionThree(tb testing.TB) []byte {
	tb.Helper()
	recording, err := os.ReadFile("testdata/v3.replay")
	require.NoError(tb, err)
	return recording
}

type rally struct {
	Hits  []int
	Aim   float64
	Names map[string]int
}

var (
	rallyGame = game.Define("rally", game.Game[rally, any]{
		Hz: 60, Players: 2,
		Initialize: func(_ context.Context, setup game.Setup) (rally, error) {
			setup.Input.Bind("hit", input.Space)
			setup.Input.BindStick("aim", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
			return rally{Hits: make([]int, 2), Names: map[string]int{"a": 1, "b": 2}}, nil
		},
		Update: func(r rally, f game.Frame) rally {
			if f.Number == 10_000 { // A fuzzed time scale can ask for billions of steps.
				f.Quit()
			}
			for n := range r.Hits {
				if r.Aim += f.Player(n).Vector("aim").X; f.Player(n).Pressed("hit") {
					r.Hits[n]++
				}
			}
			return r
		},
	})
	rallyOnline = netplay.For(rallyGame)
	chorePlugin = app.Define("chore", func(c *app.Context) (struct{}, error) {
		d, left := app.Require(c, diaryPlugin), 20
		app.Require(c, budget.Plugin).Add(func() bool { left--; d.lines = append(d.lines, "chore\n"); return left == 0 })
		return struct{}{}, nil
	}, diaryPlugin, budget.Plugin)
)

func versionThreeConfig() app.Config {
	return app.Config{Plugins: []app.Plugin{toolPlugin, chorePlugin, rallyOnline}, Logger: slog.New(slog.DiscardHandler)}
}

func TestAVersionThreeFilePlaysForGood(t *testing.T) {
	want, err := os.ReadFile("testdata/v3.txt")
	require.NoError(t, err)
	a := tactustest.Replay(t, "testdata/v3.replay", versionThreeConfig())
	assert.Equal(t, string(want), strings.Join(app.Require(a, diaryPlugin).lines, ""))
	assert.Equal(t, []int{2, 1}, app.Require(a, rallyGame).State().Hits)
}

func TestAVersionThreeFileTellsDamageFromACut(t *testing.T) {
	tellsDamageFromACut(t, versionThree(t), 11)
}

func TestAVersionThreeFileCutAnywhereNeverDiverges(t *testing.T) {
	file := versionThree(t)
	for size := 0; size < len(file); size += 13 {
		if a, result, err := replay.Play(t.Context(), bytes.NewReader(file[:size]), versionThreeConfig()); a == nil {
			require.ErrorContains(t, err, "cut short before its start")
		} else {
			require.NoError(t, err, size)
			require.True(t, result.CutShort, size)
		}
	}
}

func TestBadFilesOfVersionThreeGetAClearRefusal(t *testing.T) {
	begin := "tactus replay 3\n" + record(10, "checksums", "", "true") + record(10, "field", "rally", "Hits") + record(1, 0, 0, 0)
	for _, c := range []struct{ file, want string }{
		{headerTwo + record(1, 0, 0, 0) + record(16), "kind 16 is malformed"},
		{begin + record(17), "kind 17 is malformed"},
		{begin + record(14, 0, 0, 0) + frameTwo, "kind 14 is malformed"},
		{begin + frameTwo + record(15, 99, 0, "", 1) + record(16), "kind 15 is malformed"},
		{begin + record(15, 0, 0, "", 1) + frameTwo, "do not belong to it"},
		{begin + frameTwo + record(8, 1), "kind 8 is malformed"},
		{begin + frameTwo + record(8, 0, 0, 1, 5, 0, 2, 1, 1), "kind 8 is malformed"},
		{begin + record(8, 0, 1, 0, 0, 0, 0), "out of place"},
		{begin + frameTwo + record(8, 0, 0, 1, 5, 0, 0), "checksums that the app lacks"},
	} {
		_, _, err := replay.Play(t.Context(), strings.NewReader(c.file), versionThreeConfig())
		require.ErrorContains(t, err, c.want)
	}
}

// Fuzz with -fuzzminimizetime 5x, or the time goes into shrinking the first new input.
func FuzzPlayVersionThree(f *testing.F) {
	f.Add(versionThree(f), false)
	f.Add(versionThree(f), true)
	f.Fuzz(func(t *testing.T, file []byte, unchecked bool) {
		file = reseal(file)
		cfg := versionThreeConfig()
		cfg.OnError = func(err error) { require.NotErrorAs(t, err, new(*app.PanicError)) }
		cfg.Settings = []app.Setting{replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = unchecked })}
		_, result, err := replay.Play(t.Context(), bytes.NewReader(file), cfg)
		require.NotErrorAs(t, err, new(*app.PanicError))
		if length, lengthErr := lengthOf(file); err == nil {
			require.NoError(t, lengthErr)
			require.Equal(t, []any{length.Frames, length.CutShort}, []any{result.Frames, result.CutShort})
		}

		viewer, refusal := replay.Watch(bytes.NewReader(file))
		if refusal != nil {
			return
		}
		a, refusal := app.New(viewer.Config(cfg))
		require.NoError(t, refusal)
		if a.Start(t.Context()) != nil { // as for a kept value of another type
			return
		}
		defer func() { _ = a.Stop(t.Context()) }()
		driver, refusal := app.Require(a, timeplugin.Plugin).Attach(timeplugin.Host{})
		require.NoError(t, refusal)
		defer driver.Detach()
		for i, frame := range slices.Repeat([]uint64{1000, 20, 1}, 2) {
			viewer.Seek(frame)
			driver.Tick(time.Unix(int64(i), 0))
		}
	})
}
