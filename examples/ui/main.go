// Command ui is the program of the guide "Building a UI": a search panel in the
// terminal, which runs no frame while nothing moves.
//
//	go run ./examples/ui
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	a, err := tactus.New(config)
	if err != nil {
		log.Fatal(err)
	}
	var canvas terminal.Canvas
	a.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
		canvas.Clear(tcell.StyleDefault)
		canvas.Text(1, 0, fmt.Sprint("Enter opens the search, Esc closes it, Ctrl-C quits. Frame ", f.Number), tcell.StyleDefault)
		if s := app.Require(a, uiPlugin).Screen; s != nil {
			draw(&canvas, s)
		}
	})
	if err := terminal.Run(context.Background(), a, terminal.Options{Canvas: &canvas}); err != nil {
		log.Fatal(err)
	}
}

func draw(canvas *terminal.Canvas, s *Screen) {
	const width = 40
	_, rows := canvas.Size()
	left, plain := 1+int(math.Round((s.Slide-1)*(width+1))), tcell.StyleDefault
	canvas.Text(left, 2, fmt.Sprintf("%-*s", width, " Search: "+s.Query), plain.Reverse(true))
	canvas.Text(left, 3, strings.Repeat("━", int(s.Progress*width)), plain.Foreground(tcell.ColorTeal))
	for i, name := range s.Matches[:min(len(s.Matches), max(0, rows-6))] {
		canvas.Text(left+1, 4+i, name, plain)
	}
	if s.ToastAlpha > 0 {
		grey := int32(255 * s.ToastAlpha)
		canvas.Text(left, rows-1, " "+s.Toast+" ", plain.Foreground(tcell.ColorBlack).Background(tcell.NewRGBColor(grey, grey, grey)))
	}
}
