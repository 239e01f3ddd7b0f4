package metrics_test

import (
	"context"
	"fmt"
	"log"

	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/metrics"
)

func Example() {
	reader := sdkmetric.NewManualReader() // in a server, a Prometheus or OTLP exporter
	provider := sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{metrics.Plugin},
		Settings: []app.Setting{metrics.Plugin.Configure(func(c *metrics.Config) { c.MeterProvider = provider })},
	})
	if err != nil {
		log.Fatal(err)
	}

	var collected metricdata.ResourceMetrics
	err = a.RunWith(context.Background(), func(ctx context.Context) error {
		a.Time.Step(16)
		return reader.Collect(ctx, &collected)
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range collected.ScopeMetrics[0].Metrics {
		fmt.Println(m.Name, m.Unit)
	}
	// Unordered output:
	// tactus.frame.duration s
	// tactus.frame.lateness s
	// tactus.phase.duration s
	// tactus.frame.rate {frame}/s
	// tactus.post.queue.size {post}
	// tactus.post.refusals {refusal}
	// tactus.callback.failures {failure}
}
