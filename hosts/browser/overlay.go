//go:build js && wasm

package browser

import (
	"fmt"
	"syscall/js"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/game"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// redrawEvery is slow enough for the numbers to be read.
	redrawEvery = 125 * time.Millisecond

	hostStyle = "all:initial;display:block;position:fixed;z-index:2147483647;right:0;bottom:0;pointer-events:none"
	// In a small window the panel shrinks, so that it fits and the app shows.
	sheet = `
.panel { box-sizing:border-box; width:266px; max-height:calc(100vh - 24px); margin:12px; padding:10px 12px; overflow:hidden;
  border:1px solid #ffffff24; border-radius:8px; background:#0c0e16e6; color:#e8ecf6; font:11px/16px ui-monospace,Menlo,Consolas,monospace }
.headline { font-size:20px; line-height:28px; font-weight:bold }
.table { display:grid; grid-template-columns:fit-content(50%) 1fr; column-gap:12px }
.table:empty { display:none }
.table > * { overflow:hidden; white-space:nowrap; text-overflow:ellipsis }
.table > :nth-child(odd), .caption { color:#98a1b8 }
.table > :nth-child(even) { text-align:right }
.game { margin-top:8px; padding-top:6px; border-top:1px solid #ffffff24 }
.caption { margin-top:8px; white-space:nowrap }
canvas { display:block; width:100%; margin:3px 0 6px; background:#ffffff0f }
.legend { grid-template-columns:auto 1fr auto 1fr; column-gap:10px }
@media (max-width:720px), (max-height:480px) {
  .panel { width:180px; max-height:calc(100vh - 8px); margin:4px; padding:4px 6px; background:#0c0e16c0; font-size:10px; line-height:12px }
  .headline { font-size:13px; line-height:16px }
  .table { column-gap:6px }
  .game, .caption { margin-top:2px; padding-top:2px }
  canvas, .legend { display:none }
}`
)

// overlay is the diagnostics panel. While hidden it is not in the page, and costs
// a frame nothing.
type overlay struct {
	app    *tactus.App
	tools  *game.Tools // nil in an app with no game
	canvas *Canvas     // nil in an app with none

	shown  scope         // empty while hidden
	drawAt time.Duration // in Uptime
	rate   rateMeter

	host         js.Value
	headline     cell
	status, game *table
	graph        *graph
}

func newOverlay(a *tactus.App, canvas *Canvas) *overlay {
	tools, _ := app.Lookup(a, game.Plugin)
	return &overlay{app: a, tools: tools, canvas: canvas}
}

func (o *overlay) toggle() error {
	if o.isShown() {
		o.hide()
		return nil
	}
	return try(o.show)
}

func (o *overlay) show() {
	o.drawAt, o.rate = 0, rateMeter{}
	host := add(document().Get("documentElement"), "div", hostStyle)
	host.Set("id", "tactus-overlay")
	o.host = host
	o.shown.onRelease(func() { host.Call("remove") })
	raise(host)
	o.shown.listen(document(), func(js.Value) { raise(host) }, "fullscreenchange")
	o.shown.listen(window(), func(js.Value) { o.place() }, "resize", "scroll")

	// In a shadow tree, the page's style sheets do not reach it. Unlike a style
	// element, a sheet made by script passes any content security policy.
	root, styles := host.Call("attachShadow", map[string]any{"mode": "open"}), window().Get("CSSStyleSheet").New()
	styles.Call("replaceSync", sheet)
	root.Set("adoptedStyleSheets", []any{styles})
	panel := addPart(root, "panel")
	o.headline = cell{element: addPart(panel, "headline")}
	o.status = &table{element: addPart(panel, "table")}
	o.graph = newGraph(panel)
	o.game = &table{element: addPart(panel, "table game")}
	o.shown.onRelease(o.app.Time.Measure(o.graph.add))
	o.shown.onRelease(o.app.Time.OnFrame(timeplugin.Render, o.onFrame, timeplugin.Named("browser.Overlay")))
}

func (o *overlay) hide() { o.shown.release() }

func (o *overlay) isShown() bool { return len(o.shown.undo) > 0 }

// onFrame charges the drawing, so that watching an app does not lower its rate.
func (o *overlay) onFrame(f timeplugin.Frame) {
	o.rate.add(f.Uptime)
	if f.Uptime < o.drawAt {
		return
	}
	o.drawAt = f.Uptime + redrawEvery
	start := o.app.Time.MeasureClock()
	target := o.loopRate().FPS
	if f.Idle && o.graph.budget > 0 {
		target = 1 / o.graph.budget.Seconds()
	}
	o.draw(o.rate.String(), game.Reading{Name: "target", Value: fmt.Sprintf("%.4g fps", target)})
	o.app.Time.Charge(o.app.Time.MeasureClock() - start)
}

// loopRate asks as a tool, so that a playback does not take the game for depending on the rate.
func (o *overlay) loopRate() (rate timeplugin.Rate) {
	seam.Of(o.app).Playback.AsTool(func() { rate = o.app.Time.Rate() })
	return rate
}

// showRest says why no frames run.
func (o *overlay) showRest() {
	switch o.drawAt, o.rate = 0, (rateMeter{}); {
	case !o.isShown():
	case o.app.Time.IsPaused():
		o.draw("paused")
	default:
		o.draw("asleep")
	}
}

func (o *overlay) draw(headline string, first ...game.Reading) {
	defer o.app.Time.Zone("browser.DrawOverlay").End() // at rest, no frame callback names it
	o.headline.set(headline)
	o.status.show(append(first, o.describe(o.loopRate())...))
	o.graph.draw()
	var readings []game.Reading
	if o.tools != nil {
		readings = o.tools.Diagnostics()
	}
	o.game.show(readings)
	o.place()
}

// place puts the panel in the canvas's lower right corner, so that it covers none of
// the page around that, but never off the screen.
func (o *overlay) place() {
	if o.canvas == nil {
		return
	}
	root, corner := document().Get("documentElement"), o.canvas.element.Call("getBoundingClientRect")
	inset := func(edge, extent string) {
		room := number(root, "client"+extent)
		gap := min(room-number(corner, edge), room-number(o.host, "offset"+extent))
		o.host.Get("style").Set(edge, fmt.Sprintf("%.0fpx", max(gap, 0)))
	}
	inset("right", "Width")
	inset("bottom", "Height")
}

func (o *overlay) describe(rate timeplugin.Rate) (rows []game.Reading) {
	row := func(name, format string, args ...any) {
		rows = append(rows, game.Reading{Name: name, Value: fmt.Sprintf(format, args...)})
	}
	switch reasons := o.app.Lifecycle.Reasons(); {
	case len(reasons) > 0:
		row("paused", "%s", reasons)
	case o.app.Time.Snapshot().Idle:
		row("mode", "%v, idle", rate.Mode)
	default:
		row("mode", "%v", rate.Mode)
	}
	row("reason", "%s", reasonFor(rate))
	if rate.DisplayHz == 0 {
		row("display", "learning")
	} else {
		row("display", "%.4g Hz", rate.DisplayHz)
	}
	if rate.Thermal.Status != adaptive.ThermalUnknown {
		row("heat", "%v", rate.Thermal.Status)
	}
	if rate.RenderScale != 1 {
		row("render scale", "%.2f", rate.RenderScale)
	}
	return rows
}

// reasonFor says what holds the rate where it is. Rate.Reason would tell of the
// last change, whose cause may be long gone.
func reasonFor(rate timeplugin.Rate) string {
	switch rate.HeldBy {
	case adaptive.ReasonNone:
		return "the app's maximum"
	case adaptive.ReasonMissed, adaptive.ReasonHeadroom:
		return "too much work"
	case adaptive.ReasonThermal:
		return "the device is hot"
	case adaptive.ReasonDisplay:
		return "the display's rate"
	case adaptive.ReasonForced:
		return "set by the app"
	case adaptive.ReasonLimit:
		return "limit: " + rate.Limit
	default:
		return rate.HeldBy.String()
	}
}
