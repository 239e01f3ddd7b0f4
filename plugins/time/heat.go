package timeplugin

import (
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/inbox"
)

// maxThermalReadings bounds the readings that wait for the owner.
const maxThermalReadings = 1024

type heat struct {
	incoming inbox.Latest[adaptive.Thermal]
	signal   *Signal
	reading  *app.Event[adaptive.Thermal]
	known    adaptive.Thermal
	applied  adaptive.ThermalStatus // what the governor has been told
	governs  bool                   // in a tick; under Step the governor is off
}

func (l *Loop) initHeat() {
	l.heat.incoming.Limit = maxThermalReadings
	l.heat.signal = l.NewSignal("ReportThermal", l.takeReadings)
	l.heat.reading = app.NewEvent[adaptive.Thermal](l.ctx, "thermal")
}

// ReportThermal gives the loop a reading of the device's heat. A status that is
// none of the constants goes to OnError. At most 1,024 readings wait for the
// owner; past that the oldest is dropped and reported. Safe from any goroutine.
func (l *Loop) ReportThermal(reading adaptive.Thermal) {
	l.heat.incoming.Put(reading)
	l.heat.signal.Raise()
}

// OnThermal adds a listener for every reading, whether or not the rate is
// adaptive. Owner only, as is remove.
func (l *Loop) OnThermal(listener func(adaptive.Thermal)) (remove func()) {
	return l.heat.reading.On(listener)
}

func (l *Loop) takeReadings() {
	h := &l.heat
	readings, err := h.incoming.Take()
	l.report("ReportThermal", err)
	for _, reading := range readings {
		if err := reading.Validate(); err != nil {
			l.report("ReportThermal", err)
			continue
		}
		if !reading.HasHeadroom() {
			reading.Headroom = 0 // NaN would make a Rate unequal to itself
		}
		if reading.Status != adaptive.ThermalUnknown {
			h.known = reading
			l.settleRate(adaptive.Decision{})
		}
		h.reading.Emit(reading)
		l.applyHeat()
	}
}

func (l *Loop) applyHeat() {
	h := &l.heat
	if h.applied == h.known.Status || !h.governs || l.awaitsDisplay() {
		return
	}
	h.applied = h.known.Status
	l.report("ReportThermal", l.rates.governor.SetHeat(l.hostTime, h.applied))
	l.settleRate(adaptive.Decision{Reason: adaptive.ReasonThermal})
}
