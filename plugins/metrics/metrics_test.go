package metrics_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/metric/noop"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/metrics"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const ms = time.Millisecond

// backend is a real SDK that a test can read.
type backend struct {
	t        *testing.T
	reader   *sdkmetric.ManualReader
	provider metric.MeterProvider
}

func newBackend(t *testing.T) backend {
	t.Helper()
	reader := sdkmetric.NewManualReader()
	return backend{t, reader, sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))}
}

func configFor(provider metric.MeterProvider, settings ...app.Setting) app.Config {
	return app.Config{
		Plugins:  []app.Plugin{metrics.Plugin},
		Settings: append(settings, metrics.Plugin.Configure(func(c *metrics.Config) { c.MeterProvider = provider })),
		OnError:  func(error) {},
	}
}

func (b backend) start(settings ...app.Setting) *tactustest.App {
	return tactustest.Start(b.t, configFor(b.provider, settings...))
}

func (b backend) collect() []metricdata.Metrics {
	var data metricdata.ResourceMetrics
	assert.NoError(b.t, b.reader.Collect(context.Background(), &data))
	var all []metricdata.Metrics
	for _, scope := range data.ScopeMetrics {
		all = append(all, scope.Metrics...)
	}
	return all
}

// values has each series under "name{attributes}". A histogram gives its sum,
// and its count under the same key with " count" added.
func (b backend) values() map[string]float64 {
	values := make(map[string]float64)
	for _, m := range b.collect() {
		switch data := m.Data.(type) {
		case metricdata.Histogram[float64]:
			for _, p := range data.DataPoints {
				values[key(m, p.Attributes)], values[key(m, p.Attributes)+" count"] = p.Sum, float64(p.Count)
			}
		case metricdata.Sum[int64]:
			addPoints(values, m, data.DataPoints)
		case metricdata.Sum[float64]:
			addPoints(values, m, data.DataPoints)
		case metricdata.Gauge[int64]:
			addPoints(values, m, data.DataPoints)
		case metricdata.Gauge[float64]:
			addPoints(values, m, data.DataPoints)
		}
	}
	return values
}

func addPoints[N int64 | float64](values map[string]float64, m metricdata.Metrics, points []metricdata.DataPoint[N]) {
	for _, p := range points {
		values[key(m, p.Attributes)] = float64(p.Value)
	}
}

func key(m metricdata.Metrics, attributes attribute.Set) string {
	return m.Name + "{" + attributes.Encoded(attribute.DefaultEncoder()) + "}"
}

func (b backend) expect(want map[string]float64) {
	b.t.Helper()
	got := b.values()
	for series, value := range want {
		if assert.Contains(b.t, got, series) {
			assert.InDelta(b.t, value, got[series], 1e-6, series)
		}
	}
}

func addStepper(t *testing.T, a *tactustest.App, name string, work time.Duration) {
	t.Helper()
	_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: name, Hz: 50, Step: func(fixedstep.Step) { a.Wall.Advance(work) }})
	require.NoError(t, err)
}

func TestFramesAndPhasesAreTimedInSeconds(t *testing.T) {
	b := newBackend(t)
	a := b.start()
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { a.Wall.Advance(4 * ms) })
	require.NoError(t, a.Time.Post(func() { a.Wall.Advance(ms) }))
	a.Frames(10)

	b.expect(map[string]float64{
		"tactus.frame.duration{}":                         0.041,
		"tactus.frame.duration{} count":                   10,
		"tactus.phase.duration{tactus.phase.name=render}": 0.040,
		"tactus.phase.duration{tactus.phase.name=posts}":  0.001,
		"tactus.phase.duration{tactus.phase.name=layout}": 0,
		"tactus.frame.lateness{}":                         0,
	})
}

func TestAStallShowsAsLateness(t *testing.T) {
	b := newBackend(t)
	a := b.start(timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS = 50 }))
	a.Time.OnFrame(timeplugin.Sync, func(f timeplugin.Frame) {
		if f.Number == 3 {
			a.Wall.Advance(27 * ms)
		}
	})
	a.Display(0).Run(time.Second)
	b.expect(map[string]float64{"tactus.frame.lateness{}": 0.007})
}

func TestSteppersAreCountedInlineAndOnTheWorker(t *testing.T) {
	const physics = "{tactus.stepper.name=physics}"
	for _, mode := range []fixedstep.Mode{fixedstep.Inline, fixedstep.Worker} {
		b := newBackend(t)
		a := b.start(fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = mode }))
		addStepper(t, a, "physics", ms)
		frame := func(delta time.Duration) {
			a.Frame(delta)
			require.NoError(t, app.Require(a, fixedstep.Plugin).Wait(t.Context()))
		}
		frame(20 * ms)
		b.expect(map[string]float64{"tactus.stepper.steps" + physics: 1, "tactus.stepper.overruns" + physics: 0, "tactus.stepper.lost_time" + physics: 0})

		frame(time.Second)
		b.expect(map[string]float64{
			"tactus.stepper.steps" + physics:               9,
			"tactus.stepper.overruns" + physics:            1,
			"tactus.stepper.lost_time" + physics:           0.84,
			"tactus.stepper.duration" + physics:            0.009,
			"tactus.stepper.duration" + physics + " count": 2,
		})
	}
}

func TestTheLoopsStateIsReadWithoutAFrame(t *testing.T) {
	b := newBackend(t)
	a := b.start(timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxPosts = 2 }))
	assert.NotContains(t, b.values(), "tactus.thermal.level{}")

	a.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalSevere, Headroom: 1.1})
	a.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) { panic("broken") })
	a.Frames(4)
	_, err := a.Time.SetRate(24)
	require.NoError(t, err)
	for i := range 5 {
		assert.Equal(t, i < 2, a.Time.Post(func() {}) == nil)
	}

	b.expect(map[string]float64{
		"tactus.frame.rate{}": 24, "tactus.thermal.level{}": 3, "tactus.thermal.headroom{}": 1.1,
		"tactus.post.queue.size{}": 2, "tactus.post.refusals{}": 3, "tactus.callback.failures{}": 4,
	})
}

func TestInstrumentsFollowTheConventionsAndTheirPage(t *testing.T) {
	b := newBackend(t)
	a := b.start()
	addStepper(t, a, "physics", 0)
	a.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalNone, Headroom: 0.5})
	a.Frames(1)

	page, err := os.ReadFile("../../docs/observability.md")
	require.NoError(t, err)
	all := b.collect()
	assert.Len(t, all, 13)
	for _, m := range all {
		assert.Regexp(t, `^tactus(\.[a-z]+(_[a-z]+)*)+$`, m.Name)
		assert.Regexp(t, `^(s|1|\{[a-z]*[^s]\}(/s)?)$`, m.Unit, m.Name)
		assert.Regexp(t, "(?m)^\\| `"+m.Name+"` \\|.*\\| `"+regexp.QuoteMeta(m.Unit)+"` ", string(page))
		assert.NotEmpty(t, m.Description, m.Name)
		if histogram, ok := m.Data.(metricdata.Histogram[float64]); ok {
			assert.Equal(t, "s", m.Unit)
			assert.Subset(t, histogram.DataPoints[0].Bounds, []float64{0.0001, 0.0084, 0.0167, 0.0334}, m.Name)
		}
	}
}

func TestAppsShareAProviderAndAStoppedOneIsLetGo(t *testing.T) {
	b := newBackend(t)
	shard := func(name string) *tactustest.App {
		return b.start(metrics.Plugin.Configure(func(c *metrics.Config) { c.Attributes = map[string]string{"shard": name} }))
	}
	east, west := shard("east"), shard("west")
	east.Frames(1)
	west.Frames(2)
	require.NoError(t, east.Stop(context.Background()))

	b.expect(map[string]float64{
		"tactus.frame.duration{shard=east} count": 1, "tactus.frame.rate{shard=west}": 60,
		"tactus.phase.duration{shard=west,tactus.phase.name=sync} count": 2,
	})
	assert.NotContains(t, b.values(), "tactus.frame.rate{shard=east}")
}

func TestStepperNamesAreBoundedAndValid(t *testing.T) {
	b := newBackend(t)
	a := b.start()
	for i := range 130 {
		addStepper(t, a, fmt.Sprint("room\xff", i), 0)
	}
	a.Frame(20 * ms)
	b.expect(map[string]float64{"tactus.stepper.steps{tactus.stepper.name=room\uFFFD99}": 1, "tactus.stepper.steps{tactus.stepper.name=_OTHER}": 30})
}

func TestCollectingDuringFramesIsSafe(t *testing.T) {
	b := newBackend(t)
	a := b.start()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 50 {
			b.collect()
		}
	}()
	a.Frames(500)
	<-done
	b.expect(map[string]float64{"tactus.frame.duration{} count": 500})
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, provider := range []metric.MeterProvider{noop.NewMeterProvider(), newBackend(t).provider} {
		a := tactustest.Start(t, configFor(provider))
		addStepper(t, a, "physics", 0)
		assert.Zero(t, testing.AllocsPerRun(100, func() { a.Time.Step(1000) }))
	}
}

func TestWithNoProviderItSaysSo(t *testing.T) {
	var log strings.Builder
	cfg := configFor(nil)
	cfg.Logger = slog.New(slog.NewTextHandler(&log, nil))
	tactustest.Start(t, cfg).Frames(1)
	assert.Contains(t, log.String(), "there is no MeterProvider")
}

var errRefused = errors.New("refused")

type refusingProvider struct{ noop.MeterProvider }

func (refusingProvider) Meter(string, ...metric.MeterOption) metric.Meter { return refusingMeter{} }

type refusingMeter struct{ noop.Meter }

func (refusingMeter) Int64Counter(string, ...metric.Int64CounterOption) (metric.Int64Counter, error) {
	return nil, errRefused
}

func TestNewFailsOnARefusedInstrumentOrAReservedAttribute(t *testing.T) {
	_, err := tactus.New(configFor(refusingProvider{}))
	require.ErrorIs(t, err, errRefused)

	err = metrics.Config{Attributes: map[string]string{"tactus.phase.name": "x"}}.Validate()
	assert.ErrorContains(t, err, `Attributes is given the name "tactus.phase.name"`)
}
