package replay_test

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// diary notes what each kind of record brings. testdata/v1.replay holds checksums
// of its lines, so their wording must not change.
type diary struct {
	lines  []string
	notes  *replay.Channel[string]
	frames uint64
	skew   func(frame uint64) uint64 // added to the checksum
}

var diaryPlugin = app.Define("diary", func(c *app.Context) (*diary, error) {
	d := &diary{skew: func(uint64) uint64 { return 0 }}
	loop, clock, r := app.Require(c, timeplugin.Plugin), app.Require(c, clockplugin.Plugin), app.Require(c, replay.Plugin)
	sum := fnv.New64a()
	note := func(what ...any) {
		line := fmt.Sprintln(append([]any{loop.Uptime(), clock.FrameTime().Format("15:04:05.000 MST")}, what...)...)
		d.lines = append(d.lines, line)
		sum.Write([]byte(line))
	}
	note("built")
	clock.SetMoment(clock.FrameTime().Add(time.Minute))
	clock.OnDue(func(clockplugin.Due) { note("due") })
	app.Require(c, lifecycle.Plugin).OnChange(func(c lifecycle.Change) { note(c.Reason, c.Pushed) })
	app.Require(c, input.Plugin).OnEvent(func(e input.Event) { note(e.Kind, e.Key, e.ID, e.Device, e.Buttons, e.X, e.Y, e.Value) })
	loop.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		d.frames = f.Number
		note("frame", f.Number, f.Delta, f.RealDelta, f.Scale, f.Idle)
	})
	d.notes = replay.NewChannel(r, "notes", func(text string) { note(text) })
	r.AddChecksum(func() uint64 { return sum.Sum64() + d.skew(d.frames) })
	return d, nil
}, timeplugin.Plugin, lifecycle.Plugin, clockplugin.Plugin, input.Plugin, replay.Plugin)

func diaryConfig() app.Config { return app.Config{Plugins: []app.Plugin{diaryPlugin}} }

// recordDiary records what act does to an app.
func recordDiary(tb testing.TB, cfg app.Config, act func(*tactustest.App)) (*diary, []byte) {
	tb.Helper()
	var recording bytes.Buffer
	cfg.Plugins = append(cfg.Plugins, diaryPlugin)
	a := tactustest.Start(tb, replay.RecordTo(cfg, &recording))
	act(a)
	require.NoError(tb, a.Stop(tb.Context()))
	return app.Require(a, diaryPlugin), recording.Bytes()
}

func frames(n int) func(*tactustest.App) { return func(a *tactustest.App) { a.Frames(n) } }

func playDiary(tb testing.TB, recording []byte) (*diary, replay.Result, error) {
	tb.Helper()
	cfg := diaryConfig()
	cfg.OnError = func(err error) { tb.Error(err) }
	a, result, err := replay.Play(tb.Context(), bytes.NewReader(recording), cfg)
	if a == nil {
		return nil, result, err
	}
	return app.Require(a, diaryPlugin), result, err
}
