//go:build js && wasm

package roverweb

import (
	"bytes"
	"context"
	"log"
	"slices"
	"strings"
	"syscall/js"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Main plays the rover that cfg describes, with its HUD on canvas, and shows the
// recordings that rover.js hands it. Each run and each recording is an app of its own.
func Main(cfg tactus.Config, canvas *browser.Canvas) {
	cfg.Settings = append(cfg.Settings, rover.KeepKeys(localKeys{}), timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.Adaptive.Floor, c.SleepWhenIdle = 144, 30, true
	}))
	p := &page{cfg: cfg, canvas: canvas}
	p.offer()
	for failure := ""; ; {
		watched := p.toWatch
		p.toWatch = nil
		err := p.run(watched, failure)
		if failure = words(err); err != nil && watched == nil {
			log.Fatal(err)
		}
	}
}

// page needs no lock, since WebAssembly has one thread and its callbacks never block.
type page struct {
	cfg    tactus.Config
	canvas *browser.Canvas

	app       *tactus.App
	watching  bool
	toWatch   *tactus.Config // what follows the app; nil for a new run
	recording *bytes.Buffer  // of the latest run, which can still be saved while watching
	saved     js.Value       // the callback of a save that waits for a frame
}

// run shows a recording, or plays if there is none. failure is why the last one could not be shown.
func (p *page) run(watched *tactus.Config, failure string) (err error) {
	if p.watching = watched != nil; p.watching {
		p.app, err = tactus.New(*watched)
	} else {
		p.recording = new(bytes.Buffer)
		p.app, err = tactus.New(replay.RecordTo(p.cfg, p.recording))
	}
	if err != nil {
		return err
	}
	dispatch("rover", map[string]any{"watching": p.watching, "failure": failure})
	if !p.watching {
		p.app.Time.OnFrame(tactus.Render, p.saveIfAsked)
		p.app.Time.Once(tactus.Render, func(tactus.Frame) { dispatch("picture", nil) })
	}
	return browser.Run(context.Background(), p.app, browser.Options{Canvas: p.canvas, UnfocusedFPS: 30})
}

func dispatch(name string, detail any) {
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New(name, map[string]any{"detail": detail}))
}

func (p *page) offer() {
	method := func(fn func(args []js.Value) any) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any { return fn(args) })
	}
	js.Global().Set("rover", map[string]any{
		"watch": method(func(args []js.Value) any { return words(p.watch(args[0])) }),
		"save":  method(func(args []js.Value) any { p.save(args[0]); return nil }),
		"play":  method(func([]js.Value) any { p.app.Quit(); return nil }),
	})
}

// watch leaves the run alone if the file is no recording of the rover.
func (p *page) watch(file js.Value) error {
	data := make([]byte, file.Length())
	js.CopyBytesToGo(data, file)
	cfg, _, err := rover.Watch(p.cfg, bytes.NewReader(data))
	if err == nil {
		p.toWatch = &cfg
		p.app.Quit()
	}
	return err
}

// save calls done with the latest run as a whole file, or else with why it cannot. A run
// that goes on is saved in its next frame: a Post would be an event that playback lacks.
func (p *page) save(done js.Value) {
	if p.saved = done; p.watching {
		p.hand(nil, nil)
	} else {
		p.app.Time.RequestFrame()
	}
}

func (p *page) saveIfAsked(tactus.Frame) {
	if p.saved.Truthy() {
		p.hand(app.Require(p.app, replay.Plugin).Flush(context.Background()))
	}
}

func (p *page) hand(end []byte, err error) {
	file, done := slices.Concat(p.recording.Bytes(), end), p.saved
	p.saved = js.Undefined()
	array := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(array, file)
	done.Invoke(array, words(err))
}

// words is an error for a player to read, and empty for nil.
func words(err error) string {
	if err == nil {
		return ""
	}
	return strings.ReplaceAll(err.Error(), "tactus: ", "")
}
