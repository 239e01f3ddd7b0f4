package main

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// creepingClock moves a little at each reading, so that the swarm's work ends.
type creepingClock struct{ nanos atomic.Int64 }

func (c *creepingClock) Now() time.Time {
	return time.Unix(0, c.nanos.Add(int64(250*time.Microsecond)))
}

func TestTheRateStepsDownAndComesBackWithinTheDefaultRun(t *testing.T) {
	var out bytes.Buffer
	clock, cfg := new(creepingClock), appConfig(options{}, &out)
	cfg.Clock = clock
	a := tactustest.Start(t, cfg)
	driver, err := a.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	for a.Time.Uptime() < 15*time.Second {
		_, next := driver.Tick(time.Unix(0, clock.nanos.Load()))
		clock.nanos.Store(max(clock.nanos.Load(), next.UnixNano()))
	}
	assert.Regexp(t, `(?s) 3\.\d s  rate 120 -> 60 fps: missed.* 7\.\d s  rate 60 -> 120 fps: headroom`, out.String())
	assert.NotContains(t, out.String(), "\x1b", "piped output is plain")

	var svg bytes.Buffer
	require.NoError(t, app.Require(a, historyPlugin).plot(&svg))
	require.NoError(t, xml.Unmarshal(svg.Bytes(), new(struct{})))
	assert.Contains(t, svg.String(), "60 fps: missed")
}

// run is the demo without the signals and the exit code that tactus.Main adds.
func run(ctx context.Context, o options, out io.Writer) error {
	cfg, body := program(o, out)
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	return body(ctx, a)
}

func TestARunEndsWithASummary(t *testing.T) {
	var out bytes.Buffer
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	plot, trace := filepath.Join(t.TempDir(), "run.svg"), filepath.Join(t.TempDir(), "trace.json")
	require.NoError(t, run(ctx, options{duration: time.Hour, plot: plot, trace: trace}, writerFunc(func(p []byte) (int, error) {
		if out.Len() > 0 { // the second status line
			interrupt()
		}
		return out.Write(p)
	})))
	assert.Regexp(t, `(?s)frames +\d+ in .*lateness  p50 .*p99 .*animate`, out.String())
	assert.FileExists(t, plot)
	events, err := os.ReadFile(trace)
	require.NoError(t, err)
	assert.True(t, json.Valid(events))
	assert.Contains(t, string(events), "(*swarm).animate")
}

func configFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "demo.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestTheEnvironmentOverridesTheFile(t *testing.T) {
	t.Setenv("TACTUS_TIME_MAX_FPS", "90")
	var out bytes.Buffer
	o := options{duration: time.Hour, printConfig: true, config: configFile(t, "time: {maxFps: 144, maxDeltaMs: 80}")}
	require.NoError(t, run(t.Context(), o, &out))
	assert.Contains(t, out.String(), "maxFps: 90\n")
	assert.Contains(t, out.String(), "maxDelta: 80ms\n")
}

func TestWrongSettingsAreNotPrinted(t *testing.T) {
	var out bytes.Buffer
	o := options{duration: time.Hour, printConfig: true, config: configFile(t, "time:\n  maxFps: -1")}
	assert.ErrorContains(t, run(t.Context(), o, &out), "demo.yaml:2")
	assert.Empty(t, out.String())
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func TestABadDurationIsRefused(t *testing.T) {
	assert.ErrorContains(t, run(t.Context(), options{}, nil), "-duration is 0s")
}
