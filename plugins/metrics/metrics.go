package metrics

import (
	"context"
	"fmt"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin feeds the instruments.
var Plugin = app.DefineWith("metrics", nil, newMetrics, timeplugin.Plugin, fixedstep.Plugin)

const (
	scope      = "github.com/tactus/tactus/plugins/metrics"
	phaseKey   = "tactus.phase.name"
	stepperKey = "tactus.stepper.name"

	maxStepperNames = 100
	otherSteppers   = "_OTHER" // OpenTelemetry's word for values past a limit
)

// Metrics is the plugin's API. It has no methods: what it measures comes out of
// the provider.
type Metrics struct {
	instruments
	ctx    *app.Context
	loop   *timeplugin.Loop
	common []attribute.KeyValue

	app, posts series
	phases     [len(timeplugin.Measurement{}.Phases)]series
	steppers   map[string]series
}

// series is one set of attributes, in each form that a measurement takes it.
// Passing an option by itself would allocate a slice every time.
type series struct {
	record  []metric.RecordOption
	add     []metric.AddOption
	observe []metric.ObserveOption
}

func newMetrics(c *app.Context, cfg Config) (*Metrics, error) {
	m := &Metrics{ctx: c, loop: app.Require(c, timeplugin.Plugin), steppers: make(map[string]series)}
	if cfg.MeterProvider == nil {
		c.Logger().Warn("no metrics are recorded, because there is no MeterProvider; set one with metrics.Plugin.Configure")
		return m, nil
	}
	meter := cfg.MeterProvider.Meter(scope)
	if err := m.create(meter); err != nil {
		return nil, fmt.Errorf("the MeterProvider refused an instrument: %w", err)
	}
	for name, value := range cfg.Attributes {
		m.common = append(m.common, attribute.String(name, value))
	}
	m.app, m.posts = m.series(), m.series(attribute.String(phaseKey, "posts"))
	for i := range m.phases {
		m.phases[i] = m.series(attribute.String(phaseKey, timeplugin.Phase(i).String()))
	}

	m.loop.Measure(m.recordFrame)
	app.Require(c, fixedstep.Plugin).Measure(m.recordBatch)
	c.OnStart(func(context.Context) error {
		registration, err := meter.RegisterCallback(m.observe, m.observables()...)
		if registration != nil {
			// The provider would otherwise keep a stopped app alive.
			c.OnStop(func(context.Context) error { return registration.Unregister() })
		}
		return err
	})
	return m, nil
}

func (m *Metrics) series(own ...attribute.KeyValue) series {
	option := metric.WithAttributeSet(attribute.NewSet(append(own, m.common...)...))
	return series{record: []metric.RecordOption{option}, add: []metric.AddOption{option}, observe: []metric.ObserveOption{option}}
}

func (m *Metrics) recordFrame(f timeplugin.Measurement) {
	ctx := context.Background()
	m.frameDuration.Record(ctx, f.Work.Seconds(), m.app.record...)
	m.frameLateness.Record(ctx, f.Late.Seconds(), m.app.record...)
	m.phaseDuration.Record(ctx, f.Posts.Seconds(), m.posts.record...)
	for i, d := range f.Phases {
		m.phaseDuration.Record(ctx, d.Seconds(), m.phases[i].record...)
	}
}

func (m *Metrics) recordBatch(b fixedstep.Measurement) {
	ctx := context.Background()
	s, isNew := m.stepper(b.Name)
	m.stepperDuration.Record(ctx, b.Duration.Seconds(), s.record...)
	m.steps.Add(ctx, int64(b.Batch.Steps), s.add...)
	// These start at 0, because an alert on their rate would miss a first value.
	if b.Batch.Overrun {
		m.overruns.Add(ctx, 1, s.add...)
	} else if isNew {
		m.overruns.Add(ctx, 0, s.add...)
	}
	if b.Batch.Lost > 0 || isNew {
		m.lostTime.Add(ctx, b.Batch.Lost.Seconds(), s.add...)
	}
}

func (m *Metrics) stepper(name string) (s series, isNew bool) {
	s, known := m.steppers[name]
	if !known && len(m.steppers) >= maxStepperNames {
		name = otherSteppers
		s, known = m.steppers[name]
	}
	if !known {
		// Exporters refuse text that is not UTF-8, and with it all other metrics.
		s = m.series(attribute.String(stepperKey, strings.ToValidUTF8(name, "\uFFFD")))
		m.steppers[name] = s
	}
	return s, !known
}

// observe runs on the collector's goroutine.
func (m *Metrics) observe(_ context.Context, o metric.Observer) error {
	rate := m.loop.Rate()
	o.ObserveFloat64(m.frameRate, rate.FPS, m.app.observe...)
	if heat := rate.Thermal; heat.Status != adaptive.ThermalUnknown {
		o.ObserveInt64(m.thermalLevel, int64(heat.Status-adaptive.ThermalNone), m.app.observe...)
		if heat.HasHeadroom() {
			o.ObserveFloat64(m.thermalHeadroom, heat.Headroom, m.app.observe...)
		}
	}
	queued, refused := m.loop.Posts()
	o.ObserveInt64(m.queueSize, int64(queued), m.app.observe...)
	o.ObserveInt64(m.refusals, int64(refused), m.app.observe...)
	o.ObserveInt64(m.failures, int64(m.ctx.Failures()), m.app.observe...)
	return nil
}
