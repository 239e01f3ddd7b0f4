// Command tutorial is the program that docs/tutorial.md builds: a ball that
// bounces for three seconds.
package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

var screenPlugin = app.Define("screen", func(c *app.Context) (struct{}, error) {
	ball := app.Require(c, ballPlugin)
	app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		fmt.Printf("\r|%-42s", strings.Repeat(" ", int(40*ball.Drawn))+"o")
	})
	app.Require(c, schedule.Plugin).After(3*time.Second, c.Quit)
	return struct{}{}, nil
}, ballPlugin, timeplugin.Plugin, schedule.Plugin)

func main() {
	tactus.Main(tactus.Config{Plugins: []app.Plugin{screenPlugin}}, func(ctx context.Context, a *tactus.App) error {
		err := a.Run(ctx)
		fmt.Println("\nbounces:", app.Require(a, ballPlugin).Bounces)
		return err
	})
}
