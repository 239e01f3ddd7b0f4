package replay_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

const headerTwo = "tactus replay 2\n"

var frameTwo = record(6, 0, 0, 0, 16, 16, 1.0, 0, 0, 0)

// testdata/v2.replay holds every kind of record. It is never recorded again.
func versionTwo(tb testing.TB) []byte {
	tb.Helper()
	recording, err := os.ReadFile("testdata/v2.replay")
	require.NoError(tb, err)
	return recording
}

// toolPlugin lets a tool write into the diary.
var toolPlugin = app.Define("tool", func(c *app.Context) (write func(string), _ error) {
	d := app.Require(c, diaryPlugin)
	var record func(string)
	write = func(line string) { record(line); d.lines = append(d.lines, line+"\n") }
	record = replay.RecordCalls(app.Require(c, replay.Plugin), "write", write)
	return write, nil
}, diaryPlugin, replay.Plugin)

func toolConfig() app.Config {
	return app.Config{Plugins: []app.Plugin{toolPlugin}, Logger: slog.New(slog.DiscardHandler)}
}

func TestAVersionTwoFilePlaysForGood(t *testing.T) {
	want, err := os.ReadFile("testdata/v2.txt")
	require.NoError(t, err)
	a := tactustest.Replay(t, "testdata/v2.replay", toolConfig())
	assert.Equal(t, string(want), strings.Join(app.Require(a, diaryPlugin).lines, ""))
}

// lengthOf reads a file as a playback does, without the cost of an app.
func lengthOf(file []byte) (replay.Length, error) {
	player, err := replay.NewPlayer(bytes.NewReader(file))
	if err != nil {
		return replay.Length{}, err
	}
	return player.Length()
}

func TestEveryFlippedBitOfALengthInAWholeFileIsAnError(t *testing.T) {
	for _, file := range [][]byte{versionOne(t), versionTwo(t)} {
		for at := len(header); at < len(file); {
			size, n := binary.Uvarint(file[at+1:])
			for bit := range 8 * n {
				damaged := slices.Clone(file)
				damaged[at+1+bit/8] ^= 1 << (bit % 8)
				_, _, err := replay.Play(t.Context(), bytes.NewReader(damaged), toolConfig())
				require.ErrorContains(t, err, "damaged", "byte %d, bit %d", at+1, bit)
			}
			at += 1 + n + int(size) + 4
		}
	}
}

func TestAVersionTwoFileTellsDamageFromACut(t *testing.T) { tellsDamageFromACut(t, versionTwo(t), 1) }

// tellsDamageFromACut damages and cuts the file at every nth byte.
func tellsDamageFromACut(t *testing.T, file []byte, n int) {
	t.Helper()
	whole, err := lengthOf(file)
	require.NoError(t, err)
	var frames uint64
	for i := (len(file) - 1) % n; i < len(file); i += n {
		damaged := slices.Clone(file)
		damaged[i] ^= 1 << (i % 8)
		_, err := lengthOf(damaged)
		require.Error(t, err, "byte %d", i)

		for _, zeros := range []int{0, 100} {
			cut, err := lengthOf(slices.Concat(file[:i], make([]byte, zeros)))
			if err != nil {
				require.Zero(t, frames, "%d: %v", i, err)
				continue
			}
			require.True(t, cut.CutShort, i)
			frames = max(frames, cut.Frames)
		}
	}
	assert.Equal(t, whole.Frames, frames)
}

func TestBadFilesOfVersionTwoGetAClearRefusal(t *testing.T) {
	begin := headerTwo + record(10, "checksums", "", "true") + record(1, 0, 0, 0)
	signals, posts := record(7, 0, 0, 0, 1, 0), record(7, 0, 0, 0, 2, 0)
	for _, c := range []struct{ file, want string }{
		{header + record(10, "plugin", "a", "") + record(1, 0, 0, 0), "kind 10 is malformed"},
		{begin + record(10, "plugin", "late", "") + frameTwo, "kind 10 is malformed"},
		{begin + frameAt(0), "kind 6 is malformed"},
		{begin + record(6, 5, 0, 0, 16, 16, 1.0, 0, 6, 0), "kind 6 is malformed"},
		{begin + record(7, 0, 0, 0, 4, 0), "kind 7 is malformed"},
		{begin + record(4, 1, "user") + posts, "do not belong to it"},
		{begin + record(5, "notes", `""`, 0) + signals, "do not belong to it"},
		{begin + record(12, 0) + frameTwo, "do not belong to it"},
		{begin + record(3, 10, "", 0, 0, 0, 0.0, 0.0, 0.0, "\xff") + frameTwo, "not UTF-8"},
		{begin + record(3, 0, "", 0, 0, 0, 0.0, 0.0, 0.0, "") + signals, "the key's code has 0 bytes"},
		{begin + record(11, "write", "1", 0) + signals, `a call of "write" does not decode from JSON`},
		{begin + record(11, "\x1b[2J", "1", 0) + signals, `a call of "\x1b[2J", which the app lacks`},
	} {
		_, _, err := replay.Play(t.Context(), strings.NewReader(c.file), toolConfig())
		require.ErrorContains(t, err, c.want)
	}
}

func TestAPlayerTellsTheLengthAndGoesToAFrame(t *testing.T) {
	live, recording := recordDiary(t, app.Config{}, func(a *tactustest.App) { a.Advance(50 * time.Second) })
	require.Greater(t, len(recording), 64<<10, "more than the player reads at once")
	file := bytes.NewReader(slices.Concat([]byte("an archive"), recording))
	_, _ = file.Seek(int64(len("an archive")), io.SeekStart)
	player, err := replay.NewPlayer(file)
	require.NoError(t, err)
	played := app.Require(tactustest.Start(t, player.Config(diaryConfig())), diaryPlugin)

	require.NoError(t, player.GoTo(t.Context(), 100))
	require.NoError(t, player.GoTo(t.Context(), 100))
	assert.Equal(t, live.lines[:101], played.lines)
	length, err := player.Length()
	require.NoError(t, err)
	assert.Equal(t, replay.Length{Frames: 3000, Duration: 50 * time.Second}, length)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, player.GoTo(ended, 101), context.Canceled)
	require.ErrorContains(t, player.GoTo(t.Context(), 99), "cannot go back from frame 100 to frame 99")
	require.ErrorContains(t, player.GoTo(t.Context(), 3001), "ends with frame 3000")
	assert.Equal(t, replay.Result{Frames: 3000, Checked: 3000}, player.Result())

	length, err = lengthOf(versionOne(t))
	require.NoError(t, err)
	assert.Equal(t, []any{uint64(8), 91 * time.Second}, []any{length.Frames, length.Duration.Truncate(time.Second)})

	player, err = replay.NewPlayer(bytes.NewBuffer(recording))
	require.NoError(t, err)
	_, err = player.Length()
	require.ErrorContains(t, err, "cannot seek")
}

type clockFunc func() time.Time

func (f clockFunc) Now() time.Time { return f() }

func TestAStartThatIsCancelledInTheRecordersHookReleasesTheWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var starting atomic.Bool
		var writes atomic.Int32
		cfg := app.Config{Clock: clockFunc(func() time.Time {
			if starting.Load() {
				cancel() // the recorder's hook is the first to read the clock
			}
			return time.Now()
		})}
		a, err := tactus.New(replay.RecordTo(cfg, writerFunc(func(p []byte) (int, error) { writes.Add(1); return len(p), nil })))
		require.NoError(t, err)
		starting.Store(true)
		require.ErrorIs(t, a.Start(ctx), context.Canceled)
		assert.EqualValues(t, 1, writes.Load())
		time.Sleep(time.Second)
		assert.EqualValues(t, 1, writes.Load(), "nothing is written after Start has returned")
	})
}

// Fuzz with -fuzzminimizetime 5x, or the time goes into shrinking the first new input.
func FuzzPlayVersionTwo(f *testing.F) {
	f.Add(versionTwo(f))
	f.Add(craft(record(10, "label", "version", "1"), record(10, "kept value", "seed", "1")))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, file := range [][]byte{file, reseal(file)} {
			cfg := toolConfig()
			cfg.OnError = func(err error) { require.NotErrorAs(t, err, new(*app.PanicError)) }
			cfg.Settings = []app.Setting{replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = len(file)%2 == 0 })}
			_, result, err := replay.Play(t.Context(), bytes.NewReader(file), cfg)
			require.NotErrorAs(t, err, new(*app.PanicError))
			if length, lengthErr := lengthOf(file); err == nil {
				require.NoError(t, lengthErr)
				require.Equal(t, []any{length.Frames, length.CutShort}, []any{result.Frames, result.CutShort})
			}
		}
	})
}
