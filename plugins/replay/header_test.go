package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// build is one release of a game that counts jumps.
type build struct {
	version     string
	key         input.Key
	seed        int
	hasChecksum bool
}

func (b build) plugin() *app.Def[*int, struct{}] {
	return app.Define("jumper", func(c *app.Context) (*int, error) {
		r, in, score := app.Require(c, replay.Plugin), app.Require(c, input.Plugin), new(int)
		r.Label("version", b.version)
		c.OnStart(func(context.Context) (err error) {
			jump := in.Bind("jump", b.key)
			app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Animate, func(timeplugin.Frame) { *score += jump.Presses() })
			*score, err = replay.Keep(r, "seed", b.seed)
			return err
		})
		if b.hasChecksum {
			r.AddChecksum(func() uint64 { return uint64(*score) })
		}
		return score, nil
	}, timeplugin.Plugin, input.Plugin, replay.Plugin)
}

func emptyPlugin(name string) app.Plugin {
	return app.Define(name, func(*app.Context) (struct{}, error) { return struct{}{}, nil })
}

func recordJump(t *testing.T, plugins ...app.Plugin) []byte {
	t.Helper()
	var recording bytes.Buffer
	a := tactustest.Start(t, replay.RecordTo(app.Config{Plugins: plugins}, &recording))
	a.Press(input.Space)
	require.NoError(t, a.Stop(t.Context()))
	return recording.Bytes()
}

func playJump(t *testing.T, recording []byte, plugins ...app.Plugin) (log string, err error) {
	t.Helper()
	var lines strings.Builder
	_, _, err = replay.Play(t.Context(), bytes.NewReader(recording), app.Config{Plugins: plugins, Logger: slog.New(slog.NewTextHandler(&lines, nil))})
	return lines.String(), err
}

func TestTheHeaderSaysWhatMadeARecordingAndBringsBackItsSeed(t *testing.T) {
	player, err := replay.NewPlayer(bytes.NewReader(recordJump(t, build{version: "1.4", key: input.Space, seed: 41}.plugin())))
	require.NoError(t, err)
	h := player.Header()
	assert.Equal(t, []any{3, runtime.GOOS + "/" + runtime.GOARCH, runtime.Version()}, []any{h.Version, h.Platform, h.GoVersion})
	assert.Equal(t, []string{"time", "lifecycle", "input", "clock", "jumper"}, h.Plugins)
	assert.Equal(t, []string{`"jump": Space`}, h.Bindings)
	assert.Equal(t, map[string]string{"version": "1.4"}, h.Labels)
	h.Labels["version"], h.Plugins[0] = "changing a copy", "does no harm"

	otherSeed := build{version: "1.4", key: input.Space, seed: 5}.plugin()
	a := tactustest.Start(t, player.Config(app.Config{Plugins: []app.Plugin{otherSeed}}))
	require.NoError(t, player.Run(t.Context()))
	assert.Equal(t, 42, *app.Require(a, otherSeed))
	assert.Equal(t, "played 2 frames, but nothing was checked, so the state may not be the recorded one", player.Result().String())
	assert.Equal(t, "played 3 frames, and 2 checksums agreed; the file is cut short", replay.Result{Frames: 3, Checked: 2, CutShort: true}.String())
}

func TestWithNoChecksumEveryMismatchIsRefusedByName(t *testing.T) {
	same, sound, net := build{version: "1.4", key: input.Space}.plugin(), emptyPlugin("sound"), emptyPlugin("net")
	recording := recordJump(t, same, sound)
	for want, plugins := range map[string][]app.Plugin{
		"the app lacks the plugin `sound`":                 {same},
		"the recording was made without the plugin `net`":  {same, sound, net},
		"the plugin `jumper` came before `sound`":          {sound, same},
		"the label `version` is `1.5`, and was `1.4`":      {build{version: "1.5", key: input.Space}.plugin(), sound},
		"the app lacks the binding `\"jump\": Space`; the": {build{version: "1.4", key: input.KeyJ}.plugin(), sound},
		"the app lacks the kept value `seed`":              {sound},
	} {
		_, err := playJump(t, recording, plugins...)
		require.ErrorContains(t, err, want)

		unchecked := replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = true })
		_, _, err = replay.Play(t.Context(), bytes.NewReader(recording), app.Config{Plugins: plugins, Settings: []app.Setting{unchecked}})
		require.NoError(t, err)
	}
}

func TestWithChecksumsAMismatchIsLoggedAndNamedIfItMatters(t *testing.T) {
	same := build{key: input.Space, hasChecksum: true}.plugin()
	recording := recordJump(t, same, emptyPlugin("overlay"))
	log, err := playJump(t, recording, same)
	require.NoError(t, err)
	assert.Contains(t, log, "the app lacks the plugin `overlay`")

	_, err = playJump(t, recording, build{key: input.KeyJ, hasChecksum: true}.plugin())
	require.ErrorAs(t, err, new(*replay.DivergedError))
	require.ErrorContains(t, err, "the recording was made without the binding `\"jump\": KeyJ`")
	assert.NotContains(t, err.Error(), "the code")
}

// craft returns a file of version 2 with these facts, one frame, and a checksum.
func craft(facts ...string) []byte {
	return []byte(headerTwo + strings.Join(facts, "") + record(10, "checksums", "", "true") + record(1, 0, 0, 0) + frameTwo + record(8, 1))
}

func TestADivergenceOfAVersionTwoFileSaysWhoRecordedIt(t *testing.T) {
	_, _, err := playDiary(t, craft(record(10, "plugin", "diary", "")))
	require.ErrorAs(t, err, new(*replay.DivergedError))
	require.ErrorContains(t, err, "an earlier version of tactus recorded it")
}

func TestADivergenceOnAnotherPlatformNamesBoth(t *testing.T) {
	_, _, err := playDiary(t, craft(record(10, "build", "plan9/mips", runtime.Version()), record(10, "plugin", "diary", "")))
	require.ErrorAs(t, err, new(*replay.DivergedError))
	for _, want := range []string{"plan9/mips", runtime.GOOS + "/" + runtime.GOARCH, "math.Pow", "motion"} {
		require.ErrorContains(t, err, want)
	}
}

func TestAHeadersTextIsQuotedAndBounded(t *testing.T) {
	facts := []string{record(10, "build", "\x1b[2J", "\n"), record(10, "a later topic", "", "")}
	for i := range 100 {
		facts = append(facts, record(10, "plugin", fmt.Sprint("\x1b[2J", i, strings.Repeat("x", 5000)), ""))
	}
	_, _, err := playDiary(t, craft(facts...))
	require.ErrorContains(t, err, "and more")
	assert.NotContains(t, err.Error(), "\x1b")
	assert.Less(t, len(err.Error()), 5000)
}

func TestAKeptValueComesBackWithNothingOfTheOneThatItReplaces(t *testing.T) {
	keeping := func(levels map[string]int) *app.Def[map[string]int, struct{}] {
		return app.Define("levels", func(c *app.Context) (map[string]int, error) {
			return replay.Keep(app.Require(c, replay.Plugin), "levels", levels)
		}, replay.Plugin)
	}
	today := map[string]int{"new": 2}
	played := keeping(today)
	_, a := startPlayer(t, recordJump(t, keeping(map[string]int{"old": 1})), app.Config{Plugins: []app.Plugin{played}})
	assert.Equal(t, map[string]int{"old": 1}, app.Require(a, played))
	assert.Equal(t, map[string]int{"new": 2}, today)
}

func TestTheAppsOwnDataIsRefusedWhereItWouldBeLost(t *testing.T) {
	type hidden struct{ n int }
	misuse := app.Define("misuse", func(c *app.Context) (*replay.Replay, error) {
		r := app.Require(c, replay.Plugin)
		_, err := replay.Keep(r, "hidden", hidden{1})
		require.ErrorContains(t, err, `cannot keep "hidden": it does not come back from JSON unchanged`)
		_, err = replay.Keep(r, "huge", strings.Repeat("x", 1<<16))
		require.ErrorContains(t, err, "the most is 65536")
		_, err = replay.Keep(r, "seed", "a seed of another type")
		require.ErrorContains(t, err, "cannot unmarshal")
		r.Label("version", "1")
		assert.Panics(t, func() { r.Label("version", "2") })
		assert.Panics(t, func() { r.Label("huge", strings.Repeat("x", 1<<16+1)) })
		assert.Panics(t, func() { replay.RecordCalls[int](r, "nil", nil) })
		return r, nil
	}, replay.Plugin)
	_, a := startPlayer(t, recordJump(t, build{key: input.Space}.plugin()), app.Config{Plugins: []app.Plugin{misuse}})
	assert.PanicsWithValue(t, "tactus: Label after Start; call it from a constructor, a start hook or Initialize", func() {
		app.Require(a, misuse).Label("late", "")
	})
}
