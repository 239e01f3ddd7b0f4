package adaptive_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/adaptive"
)

func TestRungs(t *testing.T) {
	for _, c := range []struct {
		display, max, floor float64
		want                []float64
	}{
		{120, 120, 60, []float64{120, 60}},
		{60, 120, 60, []float64{60}},
		{144, 120, 60, []float64{72}},
		{240, 120, 60, []float64{120, 80, 60}},
		{90, 120, 30, []float64{90, 45, 30}},
		{59.94, 60, 30, []float64{59.94, 29.97}},
		{144, 60, 60, []float64{60}},
		{50, 60, 60, []float64{50}},
		{60.5, 60, 60, []float64{60.5}},
		{0, 120, 40, []float64{120, 60, 40}},
	} {
		assert.Equal(t, c.want, adaptive.NewLadder(c.display, c.max, c.floor).Rungs(), "%+v", c)
	}
}

func TestBadRatesGiveNoRungsAndNoGovernor(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), -60, 1e-9} {
		assert.Empty(t, adaptive.NewLadder(bad, 120, 60).Rungs())
		assert.Empty(t, adaptive.NewLadder(120, bad, 60).Rungs())
		assert.Empty(t, adaptive.NewLadder(120, 120, bad).Rungs())

		_, err := adaptive.NewGovernor(bad, adaptive.Config{})
		assert.ErrorContains(t, err, "it must be from 1 to 1000")
		_, err = adaptive.NewGovernor(120, adaptive.Config{Floor: bad})
		assert.ErrorContains(t, err, "Floor is")

		g := newRun(t, 60).Governor
		assert.Error(t, g.SetDisplay(0, bad))
		assert.Error(t, g.SetLimit(0, bad))
		assert.ErrorContains(t, g.SetHeat(0, 8), "thermal status 8")
		assert.Equal(t, 120.0, g.FPS())
	}
}

func TestHeadroomIsMissingWhenUnsetOrNaN(t *testing.T) {
	assert.False(t, adaptive.Thermal{}.HasHeadroom())
	assert.False(t, adaptive.Thermal{Headroom: math.NaN()}.HasHeadroom())
	assert.True(t, adaptive.Thermal{Headroom: 0.4}.HasHeadroom())
}
