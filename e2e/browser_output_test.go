package e2e

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
)

func (c *chromium) testCanvas(t *testing.T) {
	t.Run("it follows its size and the pixel ratio", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.until(`probe.last.view == "200x100 at 2" && sized.width == 400 && sized.height == 300`)
		assert.Equal(t, []int{0, 255, 255, 0}, read[[]int](p, `[49, 50, 249, 250].map(y => probe.alphaAt(200, y))`), "the bars stay clear")
		p.resize(700, 500, 2)
		p.until(`probe.last.view == "200x100 at 4" && sized.width == 800 && sized.height == 600`)
		p.resize(710, 500, 1.5)
		p.until(`probe.last.view == "200x100 at 3" && sized.width == 600`)
		p.run(`sized.style.width = "100px"`)
		p.until(`probe.last.view == "200x100 at 0.75" && sized.width == 150`)
	})

	t.Run("one that CSS does not size keeps its size", func(t *testing.T) {
		p := c.open(t, "game&canvas=%23plain")
		p.resize(700, 500, 2)
		p.until(`plain.width >= 400`)
		p.settle()
		assert.Equal(t, []int{200, 100, 400, 200}, read[[]int](p, `[plain.clientWidth, plain.clientHeight, plain.width, plain.height]`))
		p.run(`plain.style.width = "300px"`)
		p.until(`plain.width == 600 && plain.height == 300`)
	})

	t.Run("a zero size or a removal does no harm", func(t *testing.T) {
		p := c.open(t, "game&canvas=%23flat")
		p.settle()
		p.run(`flat.style.width = "400px"; flat.style.height = "200px"`)
		p.until(`probe.last.view == "200x100 at 2"`)
		p.run(`flat.style.display = "none"`)
		p.settle()
		p.run(`flat.remove()`)
		p.settle()
		assert.Equal(t, "200x100 at 2", read[string](p, `probe.last.view`))
		assert.Empty(t, read[[]string](p, `probe.errors`))
	})

	t.Run("one that the GPU has wiped is drawn again", func(t *testing.T) {
		p := c.open(t, "sleep&canvas=%23sized")
		p.staysStill(`probe.frames.length`)
		p.run(`probe.mark = probe.frames.length; sized.dispatchEvent(new Event("contextrestored"))`)
		p.until(`probe.frames.length > probe.mark`)
	})

	t.Run("a wrong selector is an error", func(t *testing.T) {
		p := c.newTab(t)
		for selector, want := range map[string]string{
			"#missing": `tactus: FindCanvas("#missing"): nothing in the page matches`,
			"input":    "the first match is a <input>",
			"<canvas>": "no CSS selector",
		} {
			p.visit(c.site + "?canvas=" + url.QueryEscape(selector))
			p.until(`probe.result`)
			assert.Contains(t, read[string](p, `probe.result`), want)
		}
	})
}

func (c *chromium) testAudio(t *testing.T) {
	t.Run("the first gesture unlocks it", func(t *testing.T) {
		p := c.open(t, "game")
		p.run(`probe.do("play", "beep"); probe.do("loop", "hum")`)
		p.until(`probe.voices.length > 0`)
		p.settle()
		assert.Equal(t, "suspended", read[string](p, `probe.audio.state`))
		assert.Equal(t, []bool{true}, read[[]bool](p, `probe.voices.map(v => v.loop)`), "the loop waits, and the play is dropped")

		p.mouse("mousePressed", 10, 10, "left", 1)
		p.mouse("mouseReleased", 10, 10, "left", 0)
		p.until(`probe.audio.state == "running" && probe.level > 0.1`)
		p.run(`probe.do("stop", "hum")`)
		p.until(`probe.level == 0`)

		p.run(`probe.do("loop", "beep")`)
		p.until(`Math.abs(probe.level - 0.25) < 0.01`)
		p.run(`probe.do("mute")`)
		p.until(`probe.level == 0`)
	})

	t.Run("a loop follows its volume, pan and pitch", func(t *testing.T) {
		p := c.open(t, "game")
		p.mouse("mousePressed", 10, 10, "left", 1)
		p.run(`probe.do("mix", "0.4 0 1")`)
		p.until(`probe.sides.every(level => Math.abs(level - 0.1) < 0.005) && Math.abs(probe.pitch - 440) < 30`)
		p.run(`probe.do("mix", "1 1 2")`)
		p.until(`probe.sides[0] < 0.005 && probe.sides[1] > 0.24 && Math.abs(probe.pitch - 880) < 30`)
		assert.Equal(t, 1, read[int](p, `probe.voices.length`))
	})

	t.Run("overlapping plays are bounded", func(t *testing.T) {
		p := c.open(t, "game")
		p.mouse("mousePressed", 10, 10, "left", 1)
		p.run(`for (let i = 0; i < 20; i++) probe.do("play", "beep")`)
		p.until(`probe.voices.length == 20`)
		assert.Equal(t, 16, read[int](p, `probe.voices.filter(v => !v.stopped).length`))
		assert.InDelta(t, 0.1, read[float64](p, `probe.voices[0].buffer.duration`), 0.001)
	})

	t.Run("a file that cannot be decoded goes to OnError", func(t *testing.T) {
		p := c.open(t, "game&broken")
		p.until(`probe.errors.length > 0`)
		p.run(`probe.do("play", "broken"); probe.do("loop", "broken"); probe.do("stop", "broken")`)
		p.settle()
		failures := read[[]string](p, `probe.errors`)
		assert.Len(t, failures, 1)
		assert.Contains(t, failures[0], `cue "broken": the browser cannot decode "broken.wav"`)
	})
}
