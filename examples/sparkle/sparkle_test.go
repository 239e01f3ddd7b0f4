package sparkle

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestSparkleAges(t *testing.T) {
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{Plugin}})
	a.Time.Step(16)
	assert.Equal(t, 16*time.Millisecond, app.Require(a, Plugin).Age)
}

func TestSparkleDoesNotAgeInAPause(t *testing.T) {
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{Plugin}})
	display := a.Display(144)
	display.Run(time.Second)
	age := app.Require(a, Plugin).Age

	a.Lifecycle.Push("menu")
	display.Run(time.Hour)
	assert.Equal(t, age, app.Require(a, Plugin).Age)
}

func TestHeavyWorkHalvesTheRate(t *testing.T) {
	a := tactustest.Start(t, app.Config{Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.IdleFPS, c.Adaptive.Floor = 120, 0, 30
		}),
	}})
	display := a.Display(120)
	display.Run(time.Second)
	display.Work = 10 * time.Millisecond
	display.Run(10 * time.Minute)
	assert.Equal(t, 60.0, a.Time.Rate().FPS)
}

func Example() {
	tactus.Main(tactus.Config{Plugins: []app.Plugin{Plugin}}, func(ctx context.Context, a *tactus.App) error {
		a.Time.OnFrame(tactus.Render, func(tactus.Frame) {
			if app.Require(a, Plugin).Age >= 100*time.Millisecond {
				fmt.Println("burnt out")
				a.Quit()
			}
		})
		return a.Run(ctx)
	})
	// Output: burnt out
}
