package thermal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
)

// On Android the shell pushes the system's status, and no plugin is needed.
func Example_android() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}

	onAndroidStatus := func(status int, headroom float64) {
		a.Time.ReportThermal(adaptive.Thermal{
			Status:   adaptive.ThermalNone + adaptive.ThermalStatus(status),
			Headroom: headroom,
			Source:   "android",
		})
	}

	a.Time.OnThermal(func(t adaptive.Thermal) {
		fmt.Println(t.Status)
		a.Quit()
	})
	go onAndroidStatus(3, 1.02)
	if err := a.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output: severe
}
