package timeplugin_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// move is the gist of a rate change.
type move struct {
	from, to float64
	reason   string
}

func (r *rig) moves() (moves []move) {
	for _, c := range r.changes {
		moves = append(moves, move{c.From, c.To, c.Reason.String()})
	}
	return moves
}

func TestTheLowestLimitWinsAndIsNamed(t *testing.T) {
	r := start(t, capAt(60))
	display := r.Display(60)
	liftBattery, err := r.Time.Limit("battery", 30)
	require.NoError(t, err)
	liftUnfocused, err := r.Time.Limit("unfocused", 10)
	require.NoError(t, err)
	_, err = r.Time.Limit("loose", 90)
	require.NoError(t, err)
	assert.InDelta(t, 100, display.Run(10*time.Second), 1)
	assert.Equal(t, "unfocused", r.Time.Rate().Limit)
	assert.Equal(t, adaptive.ReasonLimit, r.Time.Rate().HeldBy)

	liftUnfocused()
	liftUnfocused()
	assert.Equal(t, "battery", r.Time.Rate().Limit)
	liftBattery()
	assert.Empty(t, r.Time.Rate().Limit)
	assert.Equal(t, adaptive.ReasonNone, r.Time.Rate().HeldBy)
	assert.Equal(t, []move{{60, 30, "limit"}, {30, 10, "limit"}, {10, 30, "limit"}, {30, 60, "limit"}}, r.moves())
}

func TestSetRateForcesARateNeverAboveTheMaximum(t *testing.T) {
	r := start(t, capAt(60))
	rate, err := r.Time.SetRate(24)
	require.NoError(t, err)
	assert.Equal(t, timeplugin.ModeForced, rate.Mode)
	assert.InDelta(t, 240, r.Display(60).Run(10*time.Second), 1)

	rate, err = r.Time.SetRate(500)
	require.NoError(t, err)
	assert.Equal(t, [2]float64{60, 500}, [2]float64{rate.FPS, rate.Asked})
	rate, err = r.Time.SetRate(timeplugin.Auto)
	require.NoError(t, err)
	assert.Equal(t, timeplugin.ModeFixed, rate.Mode)
	assert.Equal(t, []move{{60, 24, "forced"}, {24, 60, "forced"}}, r.moves())
}

func TestBadRatesAreRefusedAndChangeNothing(t *testing.T) {
	r := start(t)
	before := r.Time.Rate()
	for _, fps := range []float64{0, -1, 0.5, 1001, math.NaN(), math.Inf(1)} {
		rate, err := r.Time.SetRate(fps)
		assert.ErrorContains(t, err, "from 1 to 1000")
		assert.Equal(t, before, rate)
		_, err = r.Time.Limit("x", fps)
		assert.ErrorContains(t, err, "from 1 to 1000")
	}
	assert.ErrorContains(t, r.Time.AllowScale(math.NaN()), "above 0 and at most 1")
	assert.ErrorContains(t, r.vsync().driver.SetDisplayHz(-1), "0 (unknown)")
}

func TestASlowerDisplayHoldsTheRateDown(t *testing.T) {
	r := start(t, capAt(120))
	r.Display(60).Run(time.Second)
	assert.Equal(t, []move{{120, 60, "display"}}, r.moves())
	assert.Equal(t, adaptive.ReasonDisplay, r.Time.Rate().HeldBy)

	announced := start(t, capAt(120)).attach(timeplugin.Host{VSync: true, DisplayHz: 60})
	assert.Equal(t, 60.0, announced.Time.Rate().FPS)
	assert.Empty(t, announced.changes, "there is no event at start")
}

func TestARefinementIsNoEvent(t *testing.T) {
	r := start(t, capAt(60))
	r.Display(59.94).Run(10 * time.Second)
	assert.Equal(t, 59.94, r.Time.Rate().FPS)
	assert.Empty(t, r.changes)
}
