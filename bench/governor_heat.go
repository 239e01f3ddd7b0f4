package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/tactus/tactus/adaptive"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// The modelled phone runs a steady load that it can hold only while it is cool.
const (
	phoneHz           = 120
	phoneWork         = 0.8 // refreshes
	phoneRun          = 20 * time.Minute
	phoneReadingEvery = 10 * time.Second
	phoneTimeConstant = 120 // seconds
)

// phone is its thermal headroom, which follows the share of time that it is busy.
type phone float64

func (p *phone) heat(busy, span time.Duration) {
	settlesAt := 0.4 + 0.9*min(1, busy.Seconds()/span.Seconds())
	*p += phone((settlesAt - float64(*p)) * (1 - math.Exp(-span.Seconds()/phoneTimeConstant)))
}

// throttling returns the status, and how many times longer work takes.
func (p phone) throttling() (adaptive.ThermalStatus, float64) {
	switch {
	case p >= 1:
		return adaptive.ThermalSevere, 1.6
	case p >= 0.95:
		return adaptive.ThermalModerate, 1.25
	default:
		return adaptive.ThermalNone, 1
	}
}

type heatResult struct{ onTimeFPS, throttledShare, switchesAMinute float64 }

func runPhone(policy adaptive.Policy, withHeadroom bool, seed uint64) heatResult {
	a, display, stop := governed{policy: policy}.start(phoneHz)
	defer stop()
	work := loadMaker{phoneHz, rand.New(rand.NewPCG(seed, 0))}.onCPU(flat(phoneWork))

	var last, due, throttled time.Duration
	p, onTime, switches := phone(0.5), 0, 0
	a.Time.OnRate(func(timeplugin.RateChange) { switches++ })
	a.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
		if span := f.Uptime - last; span > 0 {
			if status, _ := p.throttling(); status != adaptive.ThermalNone {
				throttled += span
			}
			if f.Uptime <= due {
				onTime++
			}
			p.heat(display.Work, span)
		}
		_, slowdown := p.throttling()
		display.Work = work.duration(slowdown * work.cpu[int(f.Uptime.Seconds()*phoneHz)%len(work.cpu)])
		last, due = f.Uptime, f.Uptime+work.duration(phoneHz/a.Time.Rate().FPS+0.5)
	})
	for range phoneRun / phoneReadingEvery {
		display.Run(phoneReadingEvery)
		var reading adaptive.Thermal
		if reading.Status, _ = p.throttling(); withHeadroom {
			reading.Headroom = float64(p)
		}
		a.Time.ReportThermal(reading)
	}
	return heatResult{float64(onTime) / phoneRun.Seconds(), throttled.Seconds() / phoneRun.Seconds(), float64(switches) / phoneRun.Minutes()}
}

func benchHeat(t *table, seed uint64) {
	t.note("policy\treadings\ton-time fps\tthrottled, %%\tswitches a minute")
	row := func(policy adaptive.Policy, readings string, r heatResult) {
		t.note("%v\t%s\t%.1f\t%.2f\t%.2f", policy, readings, r.onTimeFPS, 100*r.throttledShare, r.switchesAMinute)
	}
	for _, policy := range []adaptive.Policy{adaptive.Stepwise, adaptive.Predictive} {
		row(policy, "status and headroom", runPhone(policy, true, seed))
		row(policy, "status alone", runPhone(policy, false, seed))
	}
}
