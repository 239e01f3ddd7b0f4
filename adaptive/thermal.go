package adaptive

import (
	"fmt"
	"math"
)

// ThermalStatus is how hot a device is. From ThermalNone on, the levels are
// Android's 0 to 6.
type ThermalStatus int

// The levels of heat, from no reading to the hottest.
const (
	ThermalUnknown ThermalStatus = iota
	ThermalNone
	ThermalLight
	ThermalModerate // drops one rung, and blocks returns
	ThermalSevere   // this and worse drop to the lowest rung
	ThermalCritical
	ThermalEmergency
	ThermalShutdown
)

func (s ThermalStatus) String() string {
	if s < ThermalUnknown || s > ThermalShutdown {
		return fmt.Sprintf("ThermalStatus(%d)", int(s))
	}
	return [...]string{"unknown", "none", "light", "moderate", "severe", "critical", "emergency", "shutdown"}[s]
}

// Thermal is one reading of a device's heat.
type Thermal struct {
	Status ThermalStatus
	// Headroom is optional. Higher is hotter, and 1 is where severe begins.
	// Zero and NaN both mean that it is missing.
	Headroom float64
	// Source names the sensor or API that gave the reading.
	Source string
}

// HasHeadroom reports whether the reading carries a headroom. Safe from any
// goroutine.
func (t Thermal) HasHeadroom() bool { return t.Headroom != 0 && !math.IsNaN(t.Headroom) }

// Validate reports a status that is none of the constants. Safe from any
// goroutine.
func (t Thermal) Validate() error {
	if t.Status < ThermalUnknown || t.Status > ThermalShutdown {
		return fmt.Errorf("adaptive: thermal status %d from source %q is not known; use ThermalUnknown (0) to ThermalShutdown (%d)",
			int(t.Status), t.Source, int(ThermalShutdown))
	}
	return nil
}
