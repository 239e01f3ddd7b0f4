// Command ui is the program of the guide "Building a UI": a search panel in the
// terminal, which runs no frame while nothing moves.
//
//	go run ./examples/ui
package main

import (
	"context"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
)

var config = tactus.Config{Plugins: []app.Plugin{uiPlugin}, Settings: []app.Setting{tactus.OnDemand()}}

func main() {
	tactus.Main(config, func(ctx context.Context, a *tactus.App) error {
		return terminal.Run(ctx, a, terminal.Options{Canvas: &app.Require(a, uiPlugin).canvas})
	})
}
