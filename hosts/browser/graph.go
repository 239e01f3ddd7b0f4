//go:build js && wasm

package browser

import (
	"fmt"
	"math"
	"syscall/js"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	graphFrames = 80
	barWidth    = 3
	graphWidth  = graphFrames * barWidth
	graphHeight = 56
	lateColour  = "#ff5566"
)

// layerColours has the parts of a bar from the bottom up: the phases, then the
// posts.
var layerColours = [...]string{"#5fe39a", "#ffcf4a", "#ff9457", "#f08bd0", "#a98bff", "#4cc2ff", "#c3cad9"}

const postsLayer = len(layerColours) - 1

func layerName(layer int) string {
	if layer == postsLayer {
		return "posts"
	}
	return timeplugin.Phase(layer).String()
}

type bar struct {
	layers [len(layerColours)]time.Duration
	work   time.Duration
	late   bool
}

// graph shows the latest frames' time as stacked bars, over each layer's mean.
type graph struct {
	bars   [graphFrames]bar // a ring
	count  int
	budget time.Duration

	canvas, context js.Value
	caption         cell
	means           [len(layerColours)]cell
}

func newGraph(parent js.Value) *graph {
	g := new(graph)
	g.caption.element = addPart(parent, "caption")
	g.canvas = add(parent, "canvas", "")
	g.context = g.canvas.Call("getContext", "2d")
	legend := addPart(parent, "table legend")
	for layer, colour := range layerColours {
		add(legend, "div", "color:"+colour).Set("textContent", "■ "+layerName(layer))
		g.means[layer].element = add(legend, "div", "")
	}
	add(legend, "div", "color:"+lateColour).Set("textContent", "▀ late")
	return g
}

func (g *graph) add(m timeplugin.Measurement) {
	b := bar{work: m.Work, late: m.Frame.RealDelta > m.Interval*3/2}
	copy(b.layers[:], m.Phases[:])
	b.layers[postsLayer] = m.Posts
	b.layers[timeplugin.Render] = max(0, b.layers[timeplugin.Render]-m.Charged) // where the overlay draws itself
	g.bars[g.count%graphFrames], g.budget = b, m.Interval
	g.count++
}

func (g *graph) draw() {
	var sum bar
	peak := time.Millisecond
	for _, b := range g.bars {
		sum.work, peak = sum.work+b.work, max(peak, b.work)
		for layer, d := range b.layers {
			sum.layers[layer] += d
		}
	}
	mean := func(d time.Duration) float64 { return toMilliseconds(d) / float64(min(max(g.count, 1), graphFrames)) }
	g.caption.set(fmt.Sprintf("work %.2f ms of %.1f", mean(sum.work), toMilliseconds(g.budget)))
	for layer, d := range sum.layers {
		g.means[layer].set(fmt.Sprintf("%.2f", mean(d)))
	}
	// A power of two, so that the scale seldom moves.
	g.plot(math.Exp2(math.Ceil(math.Log2(toMilliseconds(peak)))))
}

// plot draws the bars, oldest first, on a scale of topMs.
func (g *graph) plot(topMs float64) {
	c, ratio := g.context, pixelRatio()
	g.canvas.Set("width", math.Round(graphWidth*ratio)) // which clears it
	g.canvas.Set("height", math.Round(graphHeight*ratio))
	c.Call("scale", ratio, ratio)
	height := func(d time.Duration) float64 { return graphHeight * toMilliseconds(d) / topMs }

	var stacked [graphFrames]float64
	for layer, colour := range layerColours {
		c.Set("fillStyle", colour)
		for i := range stacked {
			if h := height(g.bars[(g.count+i)%graphFrames].layers[layer]); h > 0 {
				stacked[i] += h
				c.Call("fillRect", i*barWidth, graphHeight-stacked[i], barWidth-1, h)
			}
		}
	}
	c.Set("fillStyle", lateColour)
	for i := range graphFrames {
		if g.bars[(g.count+i)%graphFrames].late {
			c.Call("fillRect", i*barWidth, 0, barWidth-1, 3)
		}
	}
	c.Set("fillStyle", "#ffffffb0")
	c.Call("fillRect", 0, graphHeight-height(g.budget), graphWidth, 1)
	c.Set("font", "9px ui-monospace,Menlo,Consolas,monospace")
	c.Call("fillText", fmt.Sprintf("%g ms", topMs), 3, 13)
}
