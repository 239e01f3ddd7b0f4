package camera_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/camera"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestTheCameraSeesThisFramesPlayer(t *testing.T) {
	fast := camera.Plugin.Configure(func(c *camera.Config) { c.Speed = 500 })
	a := tactustest.Start(t, tactus.Config{Plugins: []app.Plugin{camera.Plugin}, Settings: []app.Setting{fast}})
	cam, x := app.Require(a, camera.Plugin), 0.0
	a.Time.OnFrame(tactus.Animate, func(tactus.Frame) { x += 5 }, timeplugin.Named("player"))
	cam.Follow(&x)
	a.Frames(1)
	assert.Equal(t, 5.0, cam.X)
}

func TestTheCameraArrivesOnceAndLetsTheLoopSleep(t *testing.T) {
	a := tactustest.Start(t, tactus.Config{Plugins: []app.Plugin{camera.Plugin}, Settings: []app.Setting{tactus.OnDemand()}})
	cam, display := app.Require(a, camera.Plugin), a.Display(60)
	var arrivals []float64
	cam.OnArrive(func(x float64) { arrivals = append(arrivals, x) })
	cam.Follow(new(50.0))
	assert.InDelta(t, 30, display.Run(time.Hour), 2)
	assert.Equal(t, []float64{50}, arrivals)
}

func TestAWrongSpeedIsNamed(t *testing.T) {
	still := camera.Plugin.Configure(func(c *camera.Config) { c.Speed = 0 })
	_, err := tactus.New(tactus.Config{Plugins: []app.Plugin{camera.Plugin}, Settings: []app.Setting{still}})
	assert.ErrorContains(t, err, `plugin "camera": config: Speed is 0; it must be above 0`)
}

func TestADependantCanBeGivenAFake(t *testing.T) {
	fixed := camera.Plugin.Replace(func(*app.Context, camera.Config) (*camera.Camera, error) { return &camera.Camera{X: 7}, nil })
	hud := app.Define("hud", func(c *app.Context) (float64, error) { return app.Require(c, camera.Plugin).X, nil }, camera.Plugin)
	a := tactustest.Start(t, tactus.Config{Plugins: []app.Plugin{hud}, Settings: []app.Setting{fixed}})
	assert.Equal(t, 7.0, app.Require(a, hud))
}
