// Command probe is an app with no game, for the end-to-end tests. It shows what
// it hears, and on request leaves in each of the ways that a program can.
package main

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"runtime"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	logger, logged := slog.New(slog.NewTextHandler(os.Stderr, nil)), 0
	var canvas terminal.Canvas
	commands := map[input.Key]func(){
		input.KeyL: func() {
			log.Print("from log")
			logger.Info("from a handler")
			fmt.Println("from stdout")
			logged++
		},
		input.KeyC: func() { panic("in a callback") },
		input.KeyP: func() { go panic("on another goroutine") },
		input.KeyF: func() { log.Fatal("fatal words") },
		input.KeyG: runtime.Goexit,
		input.KeyH: func() {
			_ = os.WriteFile("hanging", nil, 0o600)
			time.Sleep(time.Hour)
		},
		input.KeyX: a.Quit,
	}
	releases, typed, forward, save := 0, "", 0, 0
	w, chord := a.Input.Bind("forward", input.KeyW), a.Input.Bind("save", input.Chord(input.Control, input.KeyS))
	a.Input.OnEvent(func(e input.Event) {
		if command := commands[e.Key]; command != nil && e.Kind == input.EventKeyDown {
			command()
		}
		if e.Kind == input.EventReleaseAll {
			releases++
		}
	})
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		view, pointer := a.Input.Viewport(), a.Input.Pointer()
		typed, forward, save = typed+a.Input.Text(), forward+w.Presses(), save+chord.Presses()
		canvas.Clear(tcell.StyleDefault)
		for row, line := range []string{
			fmt.Sprintf("pid %d.", os.Getpid()),
			fmt.Sprintf("size %vx%v", view.Width, view.Height),
			fmt.Sprintf("pointer %v,%v buttons %d", pointer.X, pointer.Y, pointer.Buttons),
			fmt.Sprintf("logged %d, unfocused %d", logged, releases),
			fmt.Sprintf("typed %.40q forward %d, save %d, dropped %d", typed, forward, save, a.Input.Dropped()),
			"\x1b]2;hijacked\a\x1b[2J\u009b2J stays text",
		} {
			canvas.Text(0, row, line, tcell.StyleDefault)
		}
	})

	done := make(chan struct{})
	go func() { // so that Goexit ends the program
		defer close(done)
		err = terminal.Run(context.Background(), a, terminal.Options{Canvas: &canvas, QuitKeys: []input.Key{input.KeyQ}})
	}()
	if <-done; err != nil {
		log.Fatal(err)
	}
	fmt.Println("the app is", a.State())
}
