package metrics

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.opentelemetry.io/otel/metric"

	"github.com/tactus/tactus/app"
)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// MeterProvider makes the instruments. Unset, nothing is measured, and a
	// warning says so.
	MeterProvider metric.MeterProvider
	// Attributes go on every measurement. They tell apart apps that share a
	// provider. A name must not become a label that the plugin, Prometheus or its
	// exporter sets, such as "le".
	Attributes map[string]string
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(c.Attributes)) {
		refuse := func(allowed string) {
			errs = append(errs, &app.FieldError{Field: "Attributes", Value: fmt.Sprintf("given the name %q", name), Allowed: allowed})
		}
		switch label := labelOf(name); {
		case name == "" || label == labelOf(phaseKey) || label == labelOf(stepperKey):
			refuse("given names of your own, and none empty")
		case slices.Contains(exporterLabels, label) || (strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")):
			refuse("given another, because Prometheus or its exporter reserves that label")
		case !utf8.ValidString(name) || !utf8.ValidString(c.Attributes[name]):
			refuse("given names and values in UTF-8, or exporters drop every metric")
		}
	}
	return errors.Join(errs...)
}

var (
	// exporterLabels are on the series already; "le" bounds a histogram's bucket.
	exporterLabels = []string{"le", "otel_scope_name", "otel_scope_version", "otel_scope_schema_url"}
	notInLabel     = regexp.MustCompile(`[^a-zA-Z0-9]+`)
)

// labelOf spells an attribute's name as the Prometheus exporter does.
func labelOf(name string) string { return notInLabel.ReplaceAllString(name, "_") }
