//go:build js && wasm

package browser

import (
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/plugins/game"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// redrawEvery is slow enough for the numbers to be read.
	redrawEvery = 125 * time.Millisecond
	// The most rows in a table, and characters in a cell.
	maxRows, maxCell = 64, 200

	panelStyle = "all:initial;display:block;position:fixed;z-index:2147483647;right:12px;bottom:12px;width:240px;" +
		"max-height:calc(100vh - 48px);overflow:hidden;padding:10px 12px;border:1px solid #ffffff24;border-radius:8px;" +
		"background:#0c0e16e6;color:#e8ecf6;font:11px/16px ui-monospace,Menlo,Consolas,monospace;pointer-events:none"
	dimText = "color:#98a1b8"
)

// overlay is the diagnostics panel. While hidden it is not in the page, and costs
// a frame nothing.
type overlay struct {
	app   *tactus.App
	tools *game.Tools // nil in an app with no game

	shown  scope         // empty while hidden
	drawAt time.Duration // in Uptime

	panel, headline js.Value
	status, game    *table
	graph           *graph
}

func newOverlay(a *tactus.App) *overlay {
	tools, _ := lookUp(a, game.Plugin)
	return &overlay{app: a, tools: tools}
}

func (o *overlay) toggle() error {
	if o.isShown() {
		o.hide()
		return nil
	}
	return try(o.show)
}

func (o *overlay) show() {
	o.drawAt = 0
	o.panel = add(document().Get("documentElement"), "div", panelStyle)
	o.panel.Set("id", "tactus-overlay")
	o.shown.onRelease(func() { o.panel.Call("remove") })

	// In a shadow tree, the page's style sheets do not reach it.
	root := o.panel.Call("attachShadow", map[string]any{"mode": "open"})
	o.headline = add(root, "div", "font-size:20px;line-height:28px;font-weight:bold")
	o.status = newTable(root, "")
	o.graph = newGraph(root)
	o.game = newTable(root, "margin-top:8px;padding-top:6px;border-top:1px solid #ffffff24")
	o.shown.onRelease(o.app.Time.Measure(o.graph.add))
	o.shown.onRelease(o.app.Time.OnFrame(timeplugin.Render, o.onFrame, timeplugin.Named("browser.Overlay")))
}

func (o *overlay) hide() { o.shown.release() }

func (o *overlay) isShown() bool { return len(o.shown.undo) > 0 }

// onFrame charges the drawing, so that watching an app does not lower its rate.
func (o *overlay) onFrame(f timeplugin.Frame) {
	if f.Uptime < o.drawAt {
		return
	}
	o.drawAt = f.Uptime + redrawEvery
	start := o.app.Time.MeasureClock()
	o.draw()
	o.app.Time.Charge(o.app.Time.MeasureClock() - start)
}

func (o *overlay) draw() {
	if !o.isShown() {
		return
	}
	rate := o.app.Time.Rate()
	o.headline.Set("textContent", fmt.Sprintf("%.4g fps", rate.FPS))
	o.status.show(o.describe(rate))
	o.graph.draw()
	var readings []game.Reading
	if o.tools != nil {
		readings = o.tools.Diagnostics()
	}
	o.game.show(readings)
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
	row("reason", "%v", rate.Reason)
	if rate.HeldBy != adaptive.ReasonNone {
		row("held by", "%s", strings.TrimSpace(rate.HeldBy.String()+" "+rate.Limit))
	}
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

// add appends a new element to parent.
func add(parent js.Value, tag, style string) js.Value {
	element := document().Call("createElement", tag)
	element.Get("style").Set("cssText", style)
	return parent.Call("appendChild", element)
}

// table shows names and values. They only ever go into textContent, where no
// markup takes effect.
type table struct {
	element js.Value
	cells   []cell // two to a row
}

type cell struct {
	element js.Value
	text    string
}

func newTable(parent js.Value, style string) *table {
	return &table{element: add(parent, "div", "display:none;grid-template-columns:fit-content(50%) 1fr;column-gap:12px;"+style)}
}

func (t *table) show(rows []game.Reading) {
	rows = rows[:min(len(rows), maxRows)]
	if len(t.cells) != 2*len(rows) {
		t.resize(len(rows))
	}
	for i, row := range rows {
		t.cells[2*i].set(row.Name)
		t.cells[2*i+1].set(row.Value)
	}
}

func (t *table) resize(rows int) {
	const oneLine = "overflow:hidden;white-space:nowrap;text-overflow:ellipsis;"
	t.element.Call("replaceChildren")
	t.element.Get("style").Set("display", "grid")
	t.cells = t.cells[:0]
	for range rows {
		t.cells = append(t.cells,
			cell{element: add(t.element, "div", oneLine+dimText)},
			cell{element: add(t.element, "div", oneLine+"text-align:right")})
	}
}

func (c *cell) set(text string) {
	if text != c.text {
		c.text = text
		c.element.Set("textContent", fmt.Sprintf("%.*s", maxCell, text))
	}
}
