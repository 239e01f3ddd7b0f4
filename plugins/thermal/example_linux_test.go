//go:build !android

package thermal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/thermal"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func Example() {
	cfg := app.Config{
		Plugins: []app.Plugin{thermal.Plugin},
		Settings: []app.Setting{
			timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.Adaptive.Floor = 30 }),
		},
	}
	// A tree with one warm sensor stands in for /sys.
	cfg.Settings = append(cfg.Settings, thermal.Plugin.Configure(func(c *thermal.Config) { c.Root = "testdata/sys" }))

	a, err := tactus.New(cfg)
	if err != nil {
		log.Fatal(err)
	}
	a.Time.OnThermal(func(t adaptive.Thermal) {
		fmt.Println(t.Source, "is", t.Status)
		a.Quit()
	})
	if err := a.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Time.Rate().FPS, "fps at", app.Require(a, thermal.Plugin).Sensors()[0].Celsius, "°C")
	// Output:
	// thermal_zone0 (cpu) is moderate
	// 30 fps at 82.5 °C
}
