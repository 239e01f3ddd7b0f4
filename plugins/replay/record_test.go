package replay_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

// startRecording returns an app that records to w, and the failures it reports.
func startRecording(t *testing.T, w io.Writer, settings ...app.Setting) (*tactustest.App, *[]error) {
	t.Helper()
	cfg, failures := diaryConfig(), new([]error)
	cfg.Settings, cfg.OnError = settings, func(err error) { *failures = append(*failures, err) }
	return tactustest.Start(t, replay.RecordTo(cfg, w)), failures
}

func TestFramesReachTheFileWhileTheAppRunsEvenOneThatNeverEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		writes := make(chan []byte, 10)
		a, _ := startRecording(t, writerFunc(func(p []byte) (int, error) { writes <- bytes.Clone(p); return len(p), nil }))
		a.Frames(4)
		var atTheCrash []byte
		a.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			begin := time.Now()
			atTheCrash = <-writes
			assert.Equal(t, 100*time.Millisecond, time.Since(begin))
		})
		a.Frames(1)
		_, result, err := playDiary(t, atTheCrash)
		require.NoError(t, err)
		assert.Equal(t, replay.Result{Frames: 5, Checked: 4, CutShort: true}, result)
	})
}

func TestAFailingWriterEndsTheRecordingAndTheLoopGoesOn(t *testing.T) {
	for want, write := range map[string]writerFunc{
		"no space left":       func([]byte) (int, error) { return 0, errors.New("no space left") },
		"short write":         func(p []byte) (int, error) { return len(p) - 1, nil },
		"panic: boom":         func([]byte) (int, error) { panic("boom") },
		"ended its goroutine": func([]byte) (int, error) { runtime.Goexit(); return 0, nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			a, failures := startRecording(t, write)
			a.Frames(10)
			listeners := a.Time.FrameListeners()
			time.Sleep(time.Second)
			a.Frames(10)
			assert.Equal(t, uint64(20), a.Time.Snapshot().Number)
			assert.Equal(t, listeners-1, a.Time.FrameListeners(), "recording costs nothing more")
			require.ErrorContains(t, app.Require(a, replay.Plugin).Err(), want)
			require.ErrorContains(t, a.Stop(t.Context()), want)
			require.Len(t, *failures, 1)
			require.ErrorContains(t, (*failures)[0], want)
		})
	}
}

func TestAWriterThatFallsBehindEndsTheRecordingAndWhatItGotPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		unblock := make(chan struct{})
		a, failures := startRecording(t, writerFunc(func(p []byte) (int, error) { <-unblock; return file.Write(p) }),
			replay.Plugin.Configure(func(c *replay.Config) { c.MaxBuffered = 4096 }))
		a.Frames(1000)
		require.Len(t, *failures, 1)
		require.ErrorIs(t, (*failures)[0], replay.ErrFellBehind)
		close(unblock)
		require.ErrorIs(t, a.Stop(t.Context()), replay.ErrFellBehind)

		assert.LessOrEqual(t, file.Len(), 4096)
		_, result, err := playDiary(t, file.Bytes())
		require.NoError(t, err)
		assert.True(t, result.CutShort)
		assert.Greater(t, result.Frames, uint64(50))
	})
}

func TestARecordingFarLongerThanItsBufferIsWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		a, failures := startRecording(t, &file, replay.Plugin.Configure(func(c *replay.Config) { c.MaxBuffered = 1024 }))
		for range 200 {
			a.Frames(10)
			synctest.Wait()
		}
		require.NoError(t, a.Stop(t.Context()))
		assert.Empty(t, *failures)
		_, result, err := playDiary(t, file.Bytes())
		require.NoError(t, err)
		assert.Equal(t, replay.Result{Frames: 2000, Checked: 2000}, result)
	})
}

func TestStopNamesAWriterThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unblock := make(chan struct{})
		defer close(unblock)
		a, _ := startRecording(t, writerFunc(func(p []byte) (int, error) { <-unblock; return len(p), nil }))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		require.ErrorContains(t, a.Stop(ctx), "the recording's writer")
	})
}

func TestWhatTheFormatCannotHoldEndsTheRecordingBeforeIt(t *testing.T) {
	huge := strings.Repeat("x", 999_000)
	for want, overdo := range map[string]func(*tactustest.App){
		"shorter pause reason": func(a *tactustest.App) { a.Lifecycle.Push(lifecycle.Reason(huge + huge)) },
		"fewer messages": func(a *tactustest.App) {
			for range 17 {
				require.NoError(t, app.Require(a, diaryPlugin).notes.Send(huge))
			}
		},
	} {
		var file bytes.Buffer
		a, _ := startRecording(t, &file)
		a.Frames(2)
		overdo(a)
		a.Frames(2)
		require.ErrorContains(t, a.Stop(t.Context()), want)
		_, result, err := playDiary(t, file.Bytes())
		require.NoError(t, err)
		assert.Equal(t, replay.Result{Frames: 2, Checked: 2, CutShort: true}, result)
	}
}

func TestAFileThatCannotBeCreatedFailsStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "run.replay")
	a, err := tactus.New(replay.Record(app.Config{}, path))
	require.NoError(t, err)
	a.Lifecycle.Push("heard in the rollback")
	err = a.Start(t.Context())
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, path)
	require.NoError(t, app.Require(a, replay.Plugin).Err())
}

func TestWithNowhereToRecordFramesCostNothing(t *testing.T) {
	bare, idle := tactustest.Start(t, app.Config{}), tactustest.Start(t, replay.Record(app.Config{Plugins: []app.Plugin{replay.Plugin}}, ""))
	idle.Frames(1)
	assert.Equal(t, bare.Time.FrameListeners(), idle.Time.FrameListeners())
	require.NoError(t, app.Require(idle, replay.Plugin).Err())
}

func TestEveryFaultOfAConfigIsReported(t *testing.T) {
	err := replay.Config{Path: "run.replay", Writer: io.Discard}.Validate()
	require.ErrorContains(t, err, `Path is "run.replay"; it must be empty when Writer is set`)
	require.ErrorContains(t, err, "MaxBuffered is 0")
}

func TestRecordingAFrameAllocatesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := tactustest.Start(t, replay.RecordTo(app.Config{}, io.Discard))
		app.Require(a, replay.Plugin).AddChecksum(func() uint64 { return 1 })
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			for range 100 {
				a.Input.KeyDown(input.Space)
				a.Frame(time.Millisecond)
			}
			synctest.Wait()
		}))
	})
}
