package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/stretchr/testify/assert"
)

func (p *tab) preferMotion(value string) {
	p.t.Helper()
	send(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}},
	})
}

func (c *chromium) testReducedMotion(t *testing.T) {
	t.Run("the preference holds from the start", func(t *testing.T) {
		p := c.newTab(t)
		p.preferMotion("reduce")
		p.visit(c.site + "?slide")
		p.until(`probe.slide == 100`)
	})

	t.Run("each change is followed", func(t *testing.T) {
		p := c.open(t, "slide")
		p.until(`probe.slide > 0`)
		assert.Less(t, read[float64](p, `probe.slide`), 100.0)
		p.preferMotion("reduce")
		p.until(`probe.slide == 100`)
		p.preferMotion("no-preference")
		p.until(`probe.reduced === false`)
	})

	t.Run("no preference leaves the app's setting", func(t *testing.T) {
		c.open(t, "slide=reduced").until(`probe.slide == 100 && probe.reduced`)
	})
}
