package bubbletea

import (
	"log/slog"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// AppConfig returns a config that suits one terminal program, for tactus.New or
// tactustest.Start. It has [Plugin] and the given plugins, and a loop that runs
// frames only on demand. Its Logger is slog's default one; but while that writes
// to the terminal, where Bubble Tea would draw over it, the app's first 1,000
// entries are held until Stop. Edit the result as you like. Safe from any goroutine.
func AppConfig(plugins ...app.Plugin) app.Config {
	held := &heldLog{isOnScreen: logsToTerminal}
	return app.Config{
		Plugins: append([]app.Plugin{held.plugin(), Plugin}, plugins...),
		Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.SleepWhenIdle, c.IdleAfter = true, 0
		})},
		Logger: slog.New(holdingHandler{slog.Default().Handler(), held}),
	}
}
