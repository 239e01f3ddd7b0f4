package main

import (
	"context"
	"errors"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/metric"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
)

// telemetry joins OpenTelemetry's instruments to a Prometheus page. It pushes
// nothing, so it has nothing to flush at the end.
type telemetry struct {
	provider metric.MeterProvider
	handler  http.Handler
}

func newTelemetry() (*telemetry, error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	exporter, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, err
	}
	return &telemetry{
		provider: sdkmetric.NewMeterProvider(sdkmetric.WithReader(exporter)),
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}, nil
}

// observe adds the arena's own instruments to those of the metrics plugin. They
// read atomics, so a scrape never waits for the loop.
func (t *telemetry) observe(s *server) error {
	meter := t.provider.Meter("github.com/tactus/tactus/examples/arena")
	rooms, err1 := meter.Int64ObservableUpDownCounter("arena.rooms",
		metric.WithUnit("{room}"), metric.WithDescription("Matches under way."))
	players, err2 := meter.Int64ObservableUpDownCounter("arena.players",
		metric.WithUnit("{player}"), metric.WithDescription("Players in rooms."))
	matches, err3 := meter.Int64ObservableCounter("arena.matches",
		metric.WithUnit("{match}"), metric.WithDescription("Matches that ended, by outcome."))
	disconnects, err4 := meter.Int64ObservableCounter("arena.disconnects",
		metric.WithUnit("{connection}"), metric.WithDescription("Websockets that ended or were refused, by reason."))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}

	_, err := meter.RegisterCallback(func(_ context.Context, o metric.Observer) error {
		o.ObserveInt64(rooms, s.arena.roomCount.Load())
		o.ObserveInt64(players, s.arena.playerCount.Load())
		for how, count := range s.arena.matches {
			o.ObserveInt64(matches, count.Load(), metric.WithAttributes(attribute.String("outcome", string(how))))
		}
		for why, count := range s.disconnects {
			o.ObserveInt64(disconnects, count.Load(), metric.WithAttributes(attribute.String("reason", why.word)))
		}
		return nil
	}, rooms, players, matches, disconnects)
	return err
}
