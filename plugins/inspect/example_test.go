package inspect_test

import (
	"context"
	"log"
	"net/http"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/inspect"
)

// As the app starts, it logs an address such as http://127.0.0.1:6060/?token=UP3TQ6….
func Example() {
	cfg := tactus.Config{
		Plugins:  []app.Plugin{inspect.Plugin},
		Settings: []app.Setting{inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = "127.0.0.1:6060" })},
	}
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error { return a.Run(ctx) })
}

// A program that has a debug server on loopback already can serve the page from there.
func ExampleInspector_ServeHTTP() {
	tactus.Main(tactus.Config{Plugins: []app.Plugin{inspect.Plugin}}, func(ctx context.Context, a *tactus.App) error {
		inspector := app.Require(a, inspect.Plugin)
		http.Handle("/debug/tactus", inspector)
		log.Print("http://localhost:6060/debug/tactus?token=", inspector.Token())
		return a.Run(ctx)
	})
}
