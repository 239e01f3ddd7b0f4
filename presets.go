package tactus

import (
	"time"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// OnDemand is the setting for a UI: no frame runs unless something asks for one, as
// input, an animation or a timer does. A later setting wins over it. Safe from any
// goroutine.
func OnDemand() app.Setting {
	return timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 0
	})
}

// Server is the setting for a game server: it runs hz frames a second, never idles,
// and loses no time in a stall of up to 250 ms. A later setting wins over it. Safe from
// any goroutine.
func Server(hz float64) app.Setting {
	return timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.IdleFPS, c.SleepWhenIdle = hz, 0, false
		c.MaxDelta = 250 * time.Millisecond
	})
}
