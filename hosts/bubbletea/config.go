package bubbletea

import (
	"context"
	"log/slog"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
)

// AppConfig returns a config that suits one terminal program, for tactus.New or
// tactustest.Start. It has [Plugin] and the given plugins, and a loop that runs
// frames only on demand. Its Logger is slog's default one; but while that writes
// to the terminal, where Bubble Tea would draw over it, the app's first 10,000
// entries are held until Stop. Edit the result as you like. Safe from any goroutine.
func AppConfig(plugins ...app.Plugin) app.Config {
	held := new(hostkit.HeldLog)
	return app.Config{
		Plugins:  append([]app.Plugin{logHolder(held), Plugin}, plugins...),
		Settings: []app.Setting{tactus.OnDemand()},
		Logger:   slog.New(held.Handler(slog.Default().Handler())),
	}
}

// logHolder holds the log from Start to Stop.
func logHolder(held *hostkit.HeldLog) app.Plugin {
	return app.Define("bubbletea-log", func(c *app.Context) (struct{}, error) {
		c.OnStart(func(context.Context) error {
			held.Hold()
			return nil
		})
		c.OnStopping(func(context.Context) error { return held.Release() })
		return struct{}{}, nil
	})
}
