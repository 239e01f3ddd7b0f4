// Command terminal plays the rover in a terminal, until q is pressed. It prints
// the final state as one line of JSON.
//
//	go run ./examples/rover/terminal [-record FILE | -watch FILE] [-keys FILE]
package main

import (
	"context"
	"fmt"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover/cells"
	"github.com/tactus/tactus/examples/rover/desktop"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

func main() {
	var (
		s      cells.Surface
		canvas terminal.Canvas
	)
	cfg, viewer := desktop.Parse(&s)
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
		options := terminal.Options{Canvas: &canvas, QuitKeys: []input.Key{input.KeyQ}}
		if viewer != nil {
			viewer.OnDraw(func(replay.Status) { s.Show(&canvas, watchingHelp) })
		} else {
			options.Holds = holds
			a.Time.OnFrame(tactus.Render, func(tactus.Frame) { s.Show(&canvas, playingHelp) })
		}
		if err := terminal.Run(ctx, a, options); err != nil {
			return err
		}
		_, err := fmt.Println(app.Require(a, rover.Game).State().JSON())
		return err
	})
}
