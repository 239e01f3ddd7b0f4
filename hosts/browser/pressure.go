//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/tactus/tactus/adaptive"
)

const pressureSource = "compute-pressure"

// watchPressure reports each state of the processor's pressure as heat. Where the
// browser will not tell, it reports one reading of unknown.
func (h *host) watchPressure() {
	report := func(state string) {
		h.app.Time.ReportThermal(adaptive.Thermal{Status: statusOf(state), Source: pressureSource})
	}
	class := window().Get("PressureObserver")
	if !class.Truthy() {
		report("")
		return
	}
	observer := class.New(h.callback(func(records js.Value) {
		for i := range records.Length() {
			report(records.Index(i).Get("state").String())
		}
	}))
	h.onRelease(func() { observer.Call("disconnect") })
	await(observer.Call("observe", "cpu"), func(_ js.Value, err error) {
		if err != nil {
			report("")
		}
	})
}

func statusOf(state string) adaptive.ThermalStatus {
	switch state {
	case "nominal":
		return adaptive.ThermalNone
	case "fair":
		return adaptive.ThermalLight
	case "serious":
		return adaptive.ThermalModerate
	case "critical":
		return adaptive.ThermalSevere
	default:
		return adaptive.ThermalUnknown
	}
}
