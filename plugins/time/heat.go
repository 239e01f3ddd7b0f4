package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// maxThermalReadings bounds the readings that wait for the owner.
const maxThermalReadings = 1024

// ReportThermal gives the loop a reading of the device's heat. A status that is
// none of the constants goes to OnError. At most 1,024 readings wait for the
// owner; past that the oldest is dropped and reported. Safe from any goroutine.
func (l *Loop) ReportThermal(reading adaptive.Thermal) { l.rate.heat.readings.Put(reading) }

// OnThermal adds a listener for every reading, whether or not the rate is
// adaptive. Owner only, as is remove.
func (l *Loop) OnThermal(listener func(adaptive.Thermal)) (remove func()) {
	return l.rate.heat.heard.On(listener)
}

type heat struct {
	known    adaptive.Thermal // the last reading with a status
	headroom float64          // of the last reading, even one with no status
	fresh    bool             // the governor has yet to be told
	readings *Inbox[adaptive.Thermal]
	heard    *app.Event[adaptive.Thermal]
}

// noteHeat takes in a reading without changing the rate. That is all that
// happens under Step, where the governor is off.
func (r *rateControl) noteHeat(reading adaptive.Thermal) {
	if err := reading.Validate(); err != nil {
		r.ctx.Report("ReportThermal", err)
		return
	}
	if !reading.HasHeadroom() {
		reading.Headroom = 0 // NaN would make a Rate unequal to itself
	}
	if reading.Status != adaptive.ThermalUnknown || reading.HasHeadroom() {
		r.heat.headroom, r.heat.fresh = reading.Headroom, true
	}
	if reading.Status != adaptive.ThermalUnknown {
		r.heat.known = reading
		r.update(adaptive.Decision{})
	}
	if r.heat.heard.Listeners() > 0 {
		seam.Of(r.ctx).Playback.Miss("the readings that OnThermal heard")
	}
	r.heat.heard.Emit(reading)
}

// governHeat lets the governor act on the heat noted so far, and then on each
// reading that waits.
func (r *rateControl) governHeat(now time.Duration) {
	if r.display.isPending() {
		return
	}
	r.applyHeat(now)
	if r.heat.readings.signal.raised.Load() {
		r.heat.readings.deliverTo(func(reading adaptive.Thermal) {
			r.noteHeat(reading)
			r.applyHeat(now)
		})
	}
}

func (r *rateControl) applyHeat(now time.Duration) {
	if h := &r.heat; h.fresh {
		h.fresh = false
		r.ctx.Report("ReportThermal", r.governor.ObserveHeat(now, adaptive.Thermal{Status: h.known.Status, Headroom: h.headroom}))
		r.update(adaptive.Decision{Reason: adaptive.ReasonThermal})
	}
}
