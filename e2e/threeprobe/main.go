//go:build js && wasm

// Command threeprobe shows the scenes that a test hands it, and tells what happens
// through the page's probe object.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"syscall/js"
	"testing/fstest"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/hosts/browser/three"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/scene"
)

var probe = js.Global().Get("probe")

func main() {
	run := show
	switch query := js.Global().Get("location").Get("search").String(); {
	case strings.Contains(query, "measure"):
		run = measure
	case strings.Contains(query, "replay"):
		run = play
	}
	probe.Set("result", fmt.Sprint(run()))
	select {} // so that a callback left in the page would still be heard
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files returns what the page fetched.
func files() fstest.MapFS {
	all, names := fstest.MapFS{}, js.Global().Get("Object").Call("keys", probe.Get("files"))
	for i := range names.Length() {
		name := names.Index(i).String()
		bytes := probe.Get("files").Get(name)
		all[name] = &fstest.MapFile{Data: make([]byte, bytes.Length())}
		js.CopyBytesToGo(all[name].Data, bytes)
	}
	return all
}

// showing returns cfg with world shown, and its errors told to the page.
func showing(cfg app.Config, world *scene.Scene) app.Config {
	cfg.Plugins = append(cfg.Plugins, three.Plugin)
	cfg.Settings = append(cfg.Settings, three.Plugin.Configure(func(c *three.Config) {
		c.Scene, c.Canvas = world, must(browser.FindCanvas("#view"))
	}))
	cfg.OnError = func(err error) { probe.Get("errors").Call("push", err.Error()) }
	return cfg
}

// picture is what probe.show takes, as JSON. An object named "lost" is put at NaN.
type picture struct {
	Camera   scene.Camera
	Lighting scene.Lighting
	Objects  map[string]scene.Object
}

func (p picture) draw(world *scene.Scene) {
	world.Begin()
	world.SetCamera(p.Camera)
	world.SetLighting(p.Lighting)
	for _, name := range slices.Sorted(maps.Keys(p.Objects)) {
		o := p.Objects[name]
		if name == "lost" {
			o.Position.X = math.NaN()
		}
		world.Put(scene.ID{Name: name}, o)
	}
}

func show() error {
	models := files()
	world := scene.New(slices.Collect(maps.Keys(models))...)
	delete(models, "missing.glb")
	a := must(tactus.New(showing(app.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: []app.Setting{
		assets.Plugin.Configure(func(c *assets.Config) { c.FS, c.MaxBytes = models, 1<<16 }),
		input.Plugin.Configure(func(c *input.Config) { c.Width, c.Height = 160, 90 }),
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.SleepWhenIdle, c.Adaptive.Policy, c.Adaptive.Floor = true, adaptive.Predictive, 30
		}),
	}}, world)))

	var current picture
	// Added after the plugin's callback, which must draw after it all the same.
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		current.draw(world)
		probe.Set("frames", probe.Get("frames").Int()+1)
	})
	a.Lifecycle.OnChange(func(c lifecycle.Change) { probe.Set("reasons", fmt.Sprint(c.Reasons)) })
	offer := func(name string, fn func(argument string)) {
		probe.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			argument := args[0].String()
			return a.Time.Post(func() { fn(argument) }) == nil
		}))
	}
	offer("show", func(text string) {
		current = picture{}
		must(0, json.Unmarshal([]byte(text), &current))
		probe.Set("shown", text)
	})
	offer("govern", func(string) {
		must(0, a.Time.AllowScale(0.5))
		a.Time.KeepAwake()
	})
	offer("trace", func(string) {
		profiler := app.Require(a, profile.Plugin)
		profiler.RecordCallbacks(true)
		var trace strings.Builder
		must(0, profiler.WriteTrace(&trace))
		probe.Set("traced", trace.String())
	})
	offer("quit", func(string) { a.Quit() })
	return browser.Run(context.Background(), a, browser.Options{Canvas: must(browser.FindCanvas("#hud"))})
}
