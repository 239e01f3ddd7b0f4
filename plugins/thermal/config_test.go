package thermal_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/thermal"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func config(edit func(*thermal.Config)) app.Config {
	return app.Config{Plugins: []app.Plugin{thermal.Plugin}, Settings: []app.Setting{thermal.Plugin.Configure(edit)}}
}

func TestABadConfigNamesEveryFault(t *testing.T) {
	_, err := tactus.New(config(func(c *thermal.Config) { *c = thermal.Config{Hysteresis: math.NaN()} }))
	for _, fault := range []string{"Root is empty", "Interval is 0s", "Hysteresis is NaN"} {
		assert.ErrorContains(t, err, fault)
	}
}

func TestWithNoSensorsAPushedReadingStands(t *testing.T) {
	a := tactustest.Start(t, config(func(c *thermal.Config) { c.Root = "no such directory" }))
	a.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalSevere})
	assert.NoError(t, a.Stop(t.Context()))
	assert.Equal(t, adaptive.ThermalSevere, a.Time.Rate().Thermal.Status)
	assert.Empty(t, app.Require(a, thermal.Plugin).Sensors())
}
