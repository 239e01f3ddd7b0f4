package metrics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/metrics"
)

func TestAnAttributeCannotTakeALabelThatIsInUse(t *testing.T) {
	validate := func(name, value string) error {
		return metrics.Config{Attributes: map[string]string{name: value}}.Validate()
	}
	for _, name := range []string{"le", "tactus_phase_name", "tactus-stepper-name", "otel.scope.name", "__name__", "caf\xe9"} {
		assert.ErrorContains(t, validate(name, "x"), fmt.Sprintf("Attributes is given the name %q", name))
	}
	assert.ErrorContains(t, validate("shard", "caf\xe9"), "UTF-8")
	for _, name := range []string{"level", "LE", "service.shard", "région"} {
		assert.NoError(t, validate(name, "x"))
	}
}
