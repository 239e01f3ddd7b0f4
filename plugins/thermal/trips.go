package thermal

import "github.com/tactus/tactus/adaptive"

// Temperatures are in millidegrees Celsius, as in sysfs.
const (
	perDegree = 1000
	// Outside these, a value is a driver's way of saying that it has none.
	coldest, hottest = -100 * perDegree, 200 * perDegree
	// The kernel powers off at a critical trip, so that alone would warn too late.
	severeMargin = 5 * perDegree
)

// trips holds the temperature at which each status begins, or 0.
type trips [adaptive.ThermalShutdown + 1]int

// add keeps the lowest plausible trip point of each status.
func (t *trips) add(status adaptive.ThermalStatus, at int) {
	if at > 0 && at <= hottest && (t[status] == 0 || at < t[status]) {
		t[status] = at
	}
}

func (t trips) withSevere() trips {
	if t[adaptive.ThermalSevere] == 0 {
		t.add(adaptive.ThermalSevere, t[adaptive.ThermalCritical]-severeMargin)
	}
	return t
}

// status returns the worst status whose trip point is reached. Those that were
// reached before hold until the temperature is more than hysteresis under them.
func (t trips) status(temperature int, before adaptive.ThermalStatus, hysteresis int) adaptive.ThermalStatus {
	for status := adaptive.ThermalShutdown; status > adaptive.ThermalNone; status-- {
		at := t[status]
		if status <= before {
			at -= hysteresis
		}
		if t[status] > 0 && temperature >= at {
			return status
		}
	}
	return adaptive.ThermalNone
}

// headroom is 1 where severe begins, and 0, for missing, if that is not known.
func (t trips) headroom(temperature int) float64 {
	if t[adaptive.ThermalSevere] == 0 || temperature <= 0 {
		return 0
	}
	return float64(temperature) / float64(t[adaptive.ThermalSevere])
}
