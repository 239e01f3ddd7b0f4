package gio

import (
	"math"
	"testing"

	gioapp "gioui.org/app"
	"gioui.org/unit"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
)

func TestAWrongSizeIsRefusedBeforeTheAppStarts(t *testing.T) {
	a, err := tactus.New(app.Config{})
	require.NoError(t, err)
	for _, side := range []float64{0, -1, 0.5, maxSide + 1, math.NaN(), math.Inf(1)} {
		assert.ErrorContains(t, Run(t.Context(), a, Options{Width: side, Height: 100}), "Width")
		assert.ErrorContains(t, Run(t.Context(), a, Options{Width: 100, Height: side}), "Height")
	}
	assert.Equal(t, app.Built, a.State())
}

func TestTheWindowsTitleAndSize(t *testing.T) {
	type look struct {
		title         string
		width, height int
	}
	logical := input.Viewport{Width: 640, Height: 360}
	for name, c := range map[string]struct {
		options Options
		logical input.Viewport
		want    look
	}{
		"nothing set leaves the size to Gio": {want: look{title: "tactus"}},
		"the logical size":                   {logical: logical, want: look{"tactus", 640, 360}},
		"a logical size that is no window's": {logical: input.Viewport{Width: 1e6, Height: 1}, want: look{title: "tactus"}},
		"the options win":                    {Options{Title: "a\x00b", Width: 30, Height: 20}, logical, look{"a\uFFFDb", 30, 20}},
		"Gio's own come last":                {Options{Title: "a", Window: []gioapp.Option{gioapp.Title("b")}}, logical, look{"b", 640, 360}},
	} {
		require.NoError(t, c.options.validate(), name)
		var config gioapp.Config
		for _, option := range c.options.windowOptions(c.logical) {
			option(unit.Metric{PxPerDp: 1}, &config)
		}
		assert.Equal(t, c.want, look{config.Title, config.Size.X, config.Size.Y}, name)
	}
}
