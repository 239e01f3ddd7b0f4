//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"syscall/js"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// note appends to one of the probe's lists.
func note(list string, value any) { probe().Get(list).Call("push", value) }

func observe(a *tactus.App) {
	a.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
		rate, view, pointer := a.Time.Rate(), a.Input.Viewport(), a.Input.Pointer()
		note("frames", map[string]any{
			"delta": f.Delta.Seconds() * 1000, "realDelta": f.RealDelta.Seconds() * 1000, "uptime": f.Uptime.Seconds() * 1000,
			"stamp": probe().Get("stamp"), "fps": rate.FPS, "displayHz": rate.DisplayHz, "limit": rate.Limit,
			"held": a.Input.Action("bound").Held(), "pointer": fmt.Sprintf("%.0f,%.0f", pointer.X, pointer.Y),
			"buttons": int(pointer.Buttons), "view": fmt.Sprintf("%gx%g at %g", view.Width, view.Height, view.Scale),
		})
		if work := time.Duration(probe().Get("workMs").Int()) * time.Millisecond; work > 0 {
			spin(work)
			a.Time.FrameDrawn()
		}
	})
	a.Time.Measure(func(m timeplugin.Measurement) {
		note("measured", map[string]any{"work": m.Work.Seconds() * 1000, "charged": m.Charged.Seconds() * 1000})
	})
	a.Input.OnEvent(func(e input.Event) { note("input", describe(e)) })
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if text := a.Input.Text(); text != "" {
			probe().Set("typed", probe().Get("typed").String()+text)
		}
		probe().Set("composing", a.Input.Composing())
		for _, action := range a.Input.Actions() {
			for range action.Presses() {
				note("pressed", action.Name())
			}
		}
		for g := range a.Input.Gestures() {
			note("gestures", fmt.Sprintf("%v %d x%.3g", g.Kind, g.Count, g.Scale))
			if g.Kind == input.DragEnd {
				probe().Set("velocity", g.Velocity.X)
			}
		}
	})
	a.Input.OnPausedPress(func(e input.Event) {
		if e.Key == input.GamepadStart {
			a.Lifecycle.Pop("menu")
		}
	})
	a.Time.OnRate(func(c timeplugin.RateChange) {
		note("rates", map[string]any{"from": c.From, "to": c.To, "reason": c.Reason.String()})
	})
	a.Time.OnThermal(func(t adaptive.Thermal) { note("events", fmt.Sprint("heat ", t.Status, " from ", t.Source)) })
	a.Lifecycle.OnChange(func(c lifecycle.Change) {
		note("events", fmt.Sprint("reasons ", c.Reasons))
		probe().Set("framesAtChange", probe().Get("frames").Length())
	})
}

func spin(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
		continue
	}
}

func describe(e input.Event) string {
	switch e.Kind {
	case input.EventKeyDown, input.EventKeyUp:
		return fmt.Sprint(e.Kind, " ", e.Key)
	case input.EventAnalog:
		return fmt.Sprint(e.Kind, " ", e.Key, " ", e.Value)
	case input.EventPointerDown, input.EventPointerMove, input.EventPointerUp:
		return fmt.Sprintf("%v %v %d at %g,%g", e.Kind, e.Device, e.Buttons, e.X, e.Y)
	case input.EventWheel:
		return fmt.Sprintf("%v %g,%g", e.Kind, e.X, e.Y)
	case input.EventResize:
		return fmt.Sprintf("%v %gx%g at %g", e.Kind, e.X, e.Y, e.Value)
	case input.EventPadConnect, input.EventPadDisconnect:
		return fmt.Sprint(e.Kind, " ", e.ID)
	default:
		return e.Kind.String()
	}
}

// offerCommands gives the page probe.do(command, argument).
func offerCommands(a *tactus.App, cancel context.CancelFunc) {
	signal := a.Time.NewSignal("probe", func() { note("events", "signal") })
	post := func(fn func()) {
		if err := a.Time.Post(fn); err != nil {
			note("errors", err.Error())
		}
	}
	sounds := func() *cues.Cues { return app.Require(a, cues.Plugin) }
	commands := map[string]func(arg string){
		"quit":     func(string) { a.Quit() },
		"cancel":   func(string) { cancel() },
		"push":     func(reason string) { a.Lifecycle.Push(lifecycle.Reason(reason)) },
		"pop":      func(reason string) { a.Lifecycle.Pop(lifecycle.Reason(reason)) },
		"wake":     func(string) { time.AfterFunc(10*time.Millisecond, a.Time.Wake) },
		"post":     func(text string) { post(func() { note("events", text) }) },
		"deadline": func(string) { post(func() { signal.RaiseAfter(400 * time.Millisecond) }) },
		"block":    func(string) { post(func() { time.Sleep(50 * time.Millisecond); note("events", "unblocked") }) },
		"play":     func(name string) { post(func() { sounds().Play(name) }) },
		"loop":     func(name string) { post(func() { sounds().Loop(name) }) },
		"stop":     func(name string) { post(func() { sounds().Stop(name) }) },
		"unbind":   func(name string) { post(func() { a.Input.Unbind(name) }) },
		"typing":   func(on string) { a.Input.SetTyping(on == "on") },
		"bind":     func(key string) { post(func() { a.Input.Bind(key, input.Key(key)); note("events", "bound "+key) }) },
		"mix": func(levels string) {
			var volume, pan, pitch float64
			_, _ = fmt.Sscan(levels, &volume, &pan, &pitch)
			post(func() { sounds().LoopWith("beep", cues.Volume(volume).Pan(pan).Pitch(pitch)) })
		},
		"mute": func(string) { post(func() { sounds().SetMuted(true) }) },
	}
	probe().Set("do", js.FuncOf(func(_ js.Value, args []js.Value) any {
		commands[args[0].String()](args[len(args)-1].String())
		return nil
	}))
}
