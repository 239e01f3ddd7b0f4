package adaptive_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
)

func TestPredictiveAllocatesNothingOnALongLadder(t *testing.T) {
	g, err := adaptive.NewGovernor(500, adaptive.Config{Floor: 1, Policy: adaptive.Predictive})
	require.NoError(t, err)
	require.NoError(t, g.SetDisplay(0, 500))
	require.NoError(t, g.AllowScale(0, 0.5))
	r := &run{Governor: g, vsync: true}
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		r.frames(20, 10*ms, 9*ms)
		require.True(t, r.FPS() == 100)
		r.calm(5 * time.Second)
		require.True(t, r.FPS() == 500)
		r.SceneChanged(r.now)
	}))
}

func TestAThresholdUnderPredictiveIsAConfigError(t *testing.T) {
	_, err := adaptive.NewGovernor(120, adaptive.Config{Floor: 30, Policy: adaptive.Predictive, DropLate: 3})
	assert.ErrorContains(t, err, "DropLate is 3; it must be left unset under the predictive policy")
}

func TestThePolicyIsPredictiveUnlessStepwiseIsNamedOrTuned(t *testing.T) {
	dwell := func(cfg adaptive.Config) time.Duration {
		cfg.Floor = 30
		g, err := adaptive.NewGovernor(120, cfg)
		require.NoError(t, err)
		return g.Dwell()
	}
	predictive, stepwise := dwell(adaptive.Config{Policy: adaptive.Predictive}), dwell(adaptive.Config{Policy: adaptive.Stepwise})
	require.NotEqual(t, predictive, stepwise)
	require.Equal(t, predictive, dwell(adaptive.Config{}))
	require.Equal(t, predictive, dwell(adaptive.Config{}.WithDefaults()))
	require.Equal(t, stepwise, dwell(adaptive.Config{DropLate: 3}))
}
