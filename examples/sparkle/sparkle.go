// Package sparkle is the smallest useful plugin, and its test the smallest test.
package sparkle

import (
	"time"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin adds a Sparkle to an app.
var Plugin = app.Define("sparkle", newSparkle, timeplugin.Plugin)

// Sparkle grows older with game time.
type Sparkle struct{ Age time.Duration }

func newSparkle(c *app.Context) (*Sparkle, error) {
	s := new(Sparkle)
	app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Animate, func(f timeplugin.Frame) { s.Age += f.Delta })
	return s, nil
}
