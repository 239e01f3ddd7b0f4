package replay_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func startPlayer(t *testing.T, recording []byte, cfg app.Config) (*replay.Player, *tactustest.App) {
	t.Helper()
	player, err := replay.NewPlayer(bytes.NewReader(recording))
	require.NoError(t, err)
	return player, tactustest.Start(t, player.Config(cfg))
}

func TestPlaybackNamesTheFirstFrameThatDiffers(t *testing.T) {
	_, recording := recordDiary(t, app.Config{}, frames(100))
	player, a := startPlayer(t, recording, diaryConfig())
	app.Require(a, diaryPlugin).skew = func(frame uint64) uint64 { return frame / 42 }
	err := player.Run(t.Context())
	var diverged *replay.DivergedError
	require.ErrorAs(t, err, &diverged)
	require.ErrorContains(t, err, "in frame 42")
	assert.Equal(t, replay.DivergedError{Frame: 42, Recorded: diverged.Recorded, Played: diverged.Recorded + 1}, *diverged)
	assert.Equal(t, replay.Result{Frames: 42, Checked: 41}, player.Result())

	played, again := player.Step()
	assert.False(t, played)
	assert.Equal(t, err, again)
}

func TestChecksumsAreLeftUncheckedOnlyOnRequest(t *testing.T) {
	_, recording := recordDiary(t, app.Config{}, frames(10))
	_, _, err := replay.Play(t.Context(), bytes.NewReader(recording), app.Config{})
	require.ErrorContains(t, err, "the recording has checksums and the app has none")

	unchecked := replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = true })
	_, result, err := replay.Play(t.Context(), bytes.NewReader(recording), app.Config{Settings: []app.Setting{unchecked}})
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: 10}, result)
}

func TestAChecksumThatPanicsIsReportedAndLeftOut(t *testing.T) {
	var failures []error
	_, recording := recordDiary(t, app.Config{OnError: func(err error) { failures = append(failures, err) }}, func(a *tactustest.App) {
		app.Require(a, diaryPlugin).skew = func(frame uint64) uint64 { return 0 / (frame - 2) }
		a.Frames(3)
	})
	require.Len(t, failures, 1)
	_, result, err := playDiary(t, recording)
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: 3, Checked: 2}, result)
}

func TestPlaybackShutsOutLiveInputAndMessages(t *testing.T) {
	live, recording := recordDiary(t, app.Config{}, frames(3))
	player, a := startPlayer(t, recording, diaryConfig())
	assert.True(t, app.Require(a, replay.Plugin).IsPlaying())
	a.Input.KeyDown(input.Space)
	a.Wall.Advance(time.Hour)
	require.NoError(t, app.Require(a, diaryPlugin).notes.Send("live"))
	require.NoError(t, player.Run(t.Context()))
	assert.Equal(t, live.lines, app.Require(a, diaryPlugin).lines)
}

func TestPlayingWithTheRecordingConfigLeavesTheFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	cfg := replay.Record(diaryConfig(), path)
	a := tactustest.Start(t, cfg)
	assert.False(t, app.Require(a, replay.Plugin).IsPlaying())
	a.Frames(5)
	require.NoError(t, a.Stop(t.Context()))
	before, err := os.Stat(path)
	require.NoError(t, err)

	_, result, err := replay.PlayFile(t.Context(), path, cfg)
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: 5, Checked: 5}, result)
	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, before.ModTime(), after.ModTime())
}

func TestWhatHappensBeforeTheFirstFrameAndAfterTheLastPlaysBack(t *testing.T) {
	live, recording := recordDiary(t, app.Config{}, func(a *tactustest.App) {
		a.Lifecycle.Push("loading")
		a.Display(60).Run(2 * time.Minute)
		a.Lifecycle.Pop("loading")
		a.Frames(2)
		a.Lifecycle.Push("closing")
		require.NoError(t, app.Require(a, diaryPlugin).notes.Send("during Stop"))
	})
	played, _, err := playDiary(t, recording)
	require.NoError(t, err)
	assert.Equal(t, live.lines, played.lines)
	assert.Len(t, played.lines, 9)
}

func TestAToolThatAdvancesTheClockPlaysBack(t *testing.T) {
	live, recording := recordDiary(t, app.Config{}, func(a *tactustest.App) {
		a.Frames(1)
		a.Clock.Advance(time.Hour)
		a.Frames(1)
	})
	played, _, err := playDiary(t, recording)
	require.NoError(t, err)
	assert.Equal(t, live.lines, played.lines)
	assert.Contains(t, played.lines[2], "due")
}

func TestAHostThatSkipsRenderingPlaysBack(t *testing.T) {
	live, recording := recordDiary(t, app.Config{}, func(a *tactustest.App) {
		driver, err := a.Time.Attach(timeplugin.Host{})
		require.NoError(t, err)
		for i := range 30 {
			a.Wall.Advance(20 * time.Millisecond)
			driver.Update(a.Wall.Now())
			if i%5 == 0 {
				a.Lifecycle.Push("user")
				driver.Update(a.Wall.Now())
				a.Lifecycle.Pop("user")
			}
			if i%2 == 0 {
				driver.Render()
			}
		}
	})
	played, result, err := playDiary(t, recording)
	require.NoError(t, err)
	assert.Equal(t, live.lines, played.lines)
	assert.Equal(t, replay.Result{Frames: 30, Checked: 12}, result)
}

func TestReadingsKeepTheirZone(t *testing.T) {
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	require.NoError(t, err)
	for zone, wantName := range map[*time.Location]string{
		time.UTC: "UTC", time.Local: "Local", tokyo: "Asia/Tokyo",
		time.FixedZone("Local", 12345): "Local", // another machine's
		time.FixedZone("", -3600):      "",
	} {
		start := time.Date(2025, time.March, 1, 23, 0, 0, 1, zone)
		_, recording := recordDiary(t, app.Config{Clock: tactustest.NewClock(start)}, frames(0))
		a, _, err := replay.Play(t.Context(), bytes.NewReader(recording), app.Config{})
		require.NoError(t, err)
		reading := app.Require(a, clockplugin.Plugin).FrameTime()
		assert.Equal(t, start.String(), reading.String())
		assert.Equal(t, wantName, reading.Location().String())
	}
}

func TestAPlayerRefusesMisuse(t *testing.T) {
	_, recording := recordDiary(t, app.Config{}, frames(3))
	player, err := replay.NewPlayer(bytes.NewReader(recording))
	require.NoError(t, err)
	require.ErrorContains(t, player.Run(t.Context()), "has no app")
	tactustest.Start(t, player.Config(diaryConfig()))
	_, err = tactus.New(player.Config(diaryConfig()))
	require.ErrorContains(t, err, "has an app already")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, player.Run(ctx), context.Canceled)
	require.NoError(t, player.Run(t.Context()))
	assert.Equal(t, uint64(3), player.Result().Frames)
}

func TestAChannelDeliversWhatJSONHoldsEvenWithNoRecording(t *testing.T) {
	type note struct {
		Text   string
		Hidden int `json:"-"`
	}
	var failures []error
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{replay.Plugin}, OnError: func(err error) { failures = append(failures, err) }})
	r := app.Require(a, replay.Plugin)
	var got []note
	notes := replay.NewChannel(r, "notes", func(n note) { got = append(got, n); panic("boom") })
	require.NoError(t, notes.Send(note{"hello", 1}))
	require.ErrorContains(t, notes.Send(note{Text: strings.Repeat("x", 1e6)}), "send parts of at most 1000000")
	require.ErrorContains(t, replay.NewChannel(r, "funcs", func(func()) {}).Send(func() {}), "does not encode")
	require.ErrorContains(t, replay.NewChannel(r, "errors", func(error) {}).Send(os.ErrClosed), "does not decode")
	a.Frames(1)
	assert.Equal(t, []note{{Text: "hello"}}, got)
	require.Len(t, failures, 1)
	require.ErrorContains(t, failures[0], `callback "notes"`)

	assert.Panics(t, func() { replay.NewChannel(r, "notes", func(int) {}) })
	assert.Panics(t, func() { replay.NewChannel(r, "", func(int) {}) })
	assert.Panics(t, func() { replay.NewChannel[int](r, "nil", nil) })
	assert.Panics(t, func() { r.AddChecksum(nil) })
	require.NoError(t, a.Stop(t.Context()))
	require.ErrorIs(t, notes.Send(note{}), timeplugin.ErrStopped)
}

func TestAChannelRefusesATypeThatJSONWouldThinOut(t *testing.T) {
	type move struct{ Tick, turn int }
	type whole struct {
		At    time.Time
		Next  *whole
		Cache move `json:"-"`
	}
	r := app.Require(tactustest.Start(t, app.Config{Plugins: []app.Plugin{replay.Plugin}}), replay.Plugin)
	assert.PanicsWithValue(t, "tactus: channel \"moves\" would lose the field turn; export it, or tag it `json:\"-\"`", func() {
		replay.NewChannel(r, "moves", func(moves []move) { _ = moves[0].turn })
	})
	assert.NotPanics(t, func() { replay.NewChannel(r, "whole", func(whole) {}) })
}

func TestAMessageWhoseFieldWasRenamedDoesNotPlayAsZero(t *testing.T) {
	type before struct{ Points int }
	type after struct{ Score int }
	var recording bytes.Buffer
	live := tactustest.Start(t, replay.RecordTo(app.Config{}, &recording))
	require.NoError(t, replay.NewChannel(app.Require(live, replay.Plugin), "gift", func(before) {}).Send(before{3}))
	live.Frames(1)
	require.NoError(t, live.Stop(t.Context()))

	player, a := startPlayer(t, recording.Bytes(), app.Config{})
	replay.NewChannel(app.Require(a, replay.Plugin), "gift", func(after) {})
	assert.ErrorContains(t, player.Run(t.Context()), `unknown field "Points"`)
}
