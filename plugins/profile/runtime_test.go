package profile_test

import (
	"bytes"
	"context"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	runtimetrace "runtime/trace"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// labels returns those of the calling goroutine, as a profile has them.
func labels(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, pprof.Lookup("goroutine").WriteTo(&text, 1))
	for stack := range strings.SplitSeq(text.String(), "\n\n") {
		if _, rest, ok := strings.Cut(stack, "# labels: "); ok && strings.Contains(stack, "profile_test.labels") {
			line, _, _ := strings.Cut(rest, "\n")
			return line
		}
	}
	return ""
}

func TestProfilesHaveLabelsForThePhaseAndTheName(t *testing.T) {
	pprof.Do(t.Context(), pprof.Labels("room", "7"), func(ctx context.Context) {
		a, err := tactus.New(app.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: []app.Setting{byName}})
		require.NoError(t, err)
		require.NoError(t, a.Start(ctx))
		defer func() { assert.NoError(t, a.Stop(ctx)) }()
		var seen []string
		a.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) {
			zone := a.Time.Zone("search")
			seen = append(seen, labels(t))
			zone.End()
			seen = append(seen, labels(t))
		}, timeplugin.Named("paths"))
		a.Time.Step(16)

		assert.Equal(t, []string{
			`{"name":"search", "phase":"layout", "room":"7"}`,
			`{"name":"paths", "phase":"layout", "room":"7"}`,
			`{"room":"7"}`,
		}, append(seen, labels(t)))
	})
}

func TestGosTracerSeesTheNamesOnlyWhileTheyAreRecorded(t *testing.T) {
	for _, recorded := range []bool{true, false} {
		r := start(t)
		r.RecordCallbacks(recorded)
		r.work(timeplugin.Render, "draw the harbour", ms)
		var events bytes.Buffer
		require.NoError(t, runtimetrace.Start(&events))
		r.Frames(2)
		runtimetrace.Stop()

		// The trace holds each name, and the stack that began its task or region.
		for _, text := range []string{"draw the harbour", "(*recorder).beginStretch"} {
			assert.Equal(t, recorded, bytes.Contains(events.Bytes(), []byte(text)), text)
		}
	}
}

func startOn(t *testing.T, clock app.Clock, settings ...app.Setting) rig {
	t.Helper()
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: settings, Clock: clock})
	return rig{App: a, Profiler: app.Require(a, profile.Plugin), t: t}
}

func TestATraceShowsTheCollectorsPauses(t *testing.T) {
	r := startOn(t, systemClock{})
	r.Time.OnFrame(timeplugin.Sync, func(timeplugin.Frame) {
		time.Sleep(2 * ms)
		runtime.GC()
		time.Sleep(2 * ms)
	})
	r.Frames(5)

	pauses := r.trace().named("GC pause")
	require.GreaterOrEqual(t, len(pauses), 3)
	assert.Equal(t, 3, pauses[0].Tid)
}

// sampledClock shows real time as of its last sample, so frames take no time on it.
type sampledClock struct{ now time.Time }

func (c *sampledClock) Now() time.Time { return c.now }

func TestAFrameThatTheCollectorHeldUpIsBlamedOnIt(t *testing.T) {
	clock := &sampledClock{time.Now()}
	r := startOn(t, clock, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS = 1000 }))
	driver, err := r.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	paused := func() time.Duration {
		var stats debug.GCStats
		debug.ReadGCStats(&stats)
		return stats.PauseTotal
	}
	first := clock.now
	driver.Tick(first)
	time.Sleep(50 * ms)
	for before := paused(); paused()-before < 2*ms; {
		runtime.GC()
	}
	clock.now = time.Now()
	driver.Tick(first.Add(2 * ms))

	slow := r.Summary().Slow
	require.Len(t, slow, 1)
	assert.Equal(t, "frame 2 came 1ms late, because of the collector", slow[0].String())
}
