//go:build !android

package thermal_test

import (
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/thermal"
	"github.com/tactus/tactus/tactustest"
)

const (
	otherChip = "hwmon/hwmon1"
	floating  = "name=nct6776 temp1_label=CPUTIN temp1_input=91000 temp1_max=80000"
	coolCPU   = "name=coretemp temp1_input=35000 temp1_max=80000"
)

func selecting(s thermal.Selection) app.Setting {
	return thermal.Plugin.Configure(func(c *thermal.Config) { c.Sensors = &s })
}

func TestSensorsAreChosenByName(t *testing.T) {
	for name, s := range map[string]thermal.Selection{
		"by chip":       {Exclude: []string{"nct6776"}},
		"by label":      {Exclude: []string{" cputin "}},
		"by both":       {Exclude: []string{"nct6776 CPUTIN"}},
		"by location":   {Exclude: []string{"hwmon0/temp1"}},
		"by pattern":    {Exclude: []string{"nct*"}},
		"by inclusion":  {Include: []string{"coretemp"}},
		"exclusion won": {Include: []string{"*"}, Exclude: []string{"CPUTIN"}},
	} {
		onMachine(t, func(m *machine) {
			m.write(chip, floating)
			m.write(otherChip, coolCPU)
			m.start(selecting(s))
			assert.Equal(m.t, adaptive.Thermal{Status: adaptive.ThermalNone, Source: "hwmon1/temp1 (coretemp)"}, m.last(), name)
			assert.ErrorContains(m.t, m.sensors()[0].Err, "in Sensors.", name)
		})
	}
}

func TestTheLogNamesTheSensorThatDecidedAndNamesThatMatchNone(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(chip, floating)
		m.write(otherChip, coolCPU)
		var log strings.Builder
		cfg := config(func(c *thermal.Config) { c.Root = m.root })
		cfg.Settings = append(cfg.Settings, selecting(thermal.Selection{Include: []string{"*"}, Exclude: []string{"CPUTN"}}))
		cfg.Logger = slog.New(slog.NewTextHandler(&log, nil))
		m.App = tactustest.Start(m.t, cfg)
		m.settle()
		assert.Contains(m.t, log.String(), `status=moderate sensor="hwmon0/temp1 (nct6776 CPUTIN)" celsius=91`)
		assert.Regexp(m.t, `match no sensor.* names=\[CPUTN\] sensors=.*CPUTIN`, log.String())
	})
}

func TestMisleadingSensorsAreSkippedUnlessNamed(t *testing.T) {
	for want, s := range map[adaptive.ThermalStatus]thermal.Selection{
		adaptive.ThermalUnknown:  {Include: []string{"*"}},
		adaptive.ThermalNone:     {Limits: map[string]thermal.Limit{"x86_pkg_temp": {Moderate: 90}}},
		adaptive.ThermalModerate: {Include: []string{"*", "drivetemp"}},
	} {
		for _, settings := range [][]app.Setting{nil, {selecting(s)}} {
			onMachine(t, func(m *machine) {
				m.write(zone0, "type=x86_pkg_temp temp=55000 trip_point_0_type=passive trip_point_0_temp=50000")
				m.write(chip, "name=drivetemp temp1_input=61000 temp1_max=60000")
				m.start(settings...)
				if settings != nil {
					assert.Equal(m.t, want, m.last().Status)
					return
				}
				assert.Equal(m.t, adaptive.ThermalUnknown, m.last().Status)
				require.ErrorContains(m.t, m.sensors()[1].Err, "keeps a drive spinning")
				assert.Zero(m.t, m.sensors()[1].Celsius)
			})
		}
	}
}

func TestALimitJudgesASensorThatHasNone(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(chip, "name=k10temp temp1_label=Tctl temp1_input=95000")
		m.write(otherChip, "name=nvme temp1_input=30000 temp1_max=80000")
		m.start(selecting(thermal.Selection{Limits: map[string]thermal.Limit{"k10temp": {Moderate: 85, Severe: 95}}}))
		assert.Equal(m.t, adaptive.Thermal{Status: adaptive.ThermalSevere, Headroom: 1, Source: "hwmon0/temp1 (k10temp Tctl)"}, m.last())
		assert.Equal(m.t, "moderate", m.poll(chip, "temp1_input=88000"))
		assert.Equal(m.t, "none", m.poll(chip, "temp1_input=60000"))
	})
}

func TestABadSelectionNamesEveryFault(t *testing.T) {
	err := thermal.Config{Sensors: &thermal.Selection{
		Include: []string{"cpu", ""}, Exclude: []string{"nct["},
		Limits: map[string]thermal.Limit{"a": {}, "b": {Moderate: 95, Severe: 85}, "c": {Severe: 95000}, "d": {Moderate: math.NaN()}, "fine": {Severe: 90}},
	}}.Validate()
	for _, field := range []string{"Include[1]", "Exclude[0]", "Limits[a]", "Limits[b]", "Limits[c]", "Limits[d]"} {
		assert.ErrorContains(t, err, "Sensors."+field)
	}
	assert.NotContains(t, err.Error(), "fine")
}
