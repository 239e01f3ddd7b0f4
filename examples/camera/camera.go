// Package camera is the plugin of the guide "Plugins": a camera that follows a
// position, after whichever plugin moves the player.
package camera

import (
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin adds a Camera to an app.
var Plugin = app.DefineWith("camera", func() Config { return Config{Speed: 100} }, newCamera, timeplugin.Plugin)

// Config is the camera's settings.
type Config struct {
	Speed float64 // at most, in units a second
}

// Validate is called before any plugin is built.
func (c Config) Validate() error {
	if !(c.Speed > 0) {
		return app.BadField("Speed", c.Speed, "above 0")
	}
	return nil
}

// Camera moves towards a target. It is for the owner only.
type Camera struct {
	X       float64
	target  *float64
	speed   float64
	loop    *timeplugin.Loop
	arrived *app.Event[float64]
}

func newCamera(c *app.Context, cfg Config) (*Camera, error) {
	cam := &Camera{speed: cfg.Speed, loop: app.Require(c, timeplugin.Plugin), arrived: app.NewEvent[float64](c, "arrive")}
	cam.loop.OnFrame(timeplugin.Animate, cam.move, timeplugin.Named("camera"), timeplugin.RunAfter("player"), timeplugin.RunIf(cam.isBehind))
	return cam, nil
}

// Follow has the camera move towards *x from now on.
func (cam *Camera) Follow(x *float64) {
	cam.target = x
	cam.loop.Wake()
}

// OnArrive adds a listener that is called whenever the camera has caught up.
func (cam *Camera) OnArrive(listener func(x float64)) (remove func()) {
	return cam.arrived.On(listener)
}

func (cam *Camera) isBehind() bool { return cam.target != nil && *cam.target != cam.X }

func (cam *Camera) move(f timeplugin.Frame) {
	reach := cam.speed * f.Delta.Seconds()
	if cam.X = max(cam.X-reach, min(*cam.target, cam.X+reach)); cam.isBehind() {
		cam.loop.Wake()
	} else {
		cam.arrived.Emit(cam.X)
	}
}
