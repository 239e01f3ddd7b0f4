package fixedstep_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/fixedstep"
)

// A step that runs early leaves negative time, and adding to that must not pass
// for an overflow.
func TestAFrameOfNoLengthAfterAnEarlyStepLosesOnlyWhatWasClamped(t *testing.T) {
	c, err := fixedstep.NewCoordinator(fixedstep.Config{MaxFrameDelta: 10 * ms, MaxStepsPerFrame: 1})
	require.NoError(t, err)
	rec := new(record)
	_, err = c.Add(rec.stepper(24.391))
	require.NoError(t, err)
	for _, delta := range []time.Duration{1, 1, 9_998_727, 40 * ms, 40 * ms, 40 * ms, 0} {
		require.NoError(t, c.Advance(delta, 1))
	}
	assert.Equal(t, []int{0, 0, 0, 0, 0, 1, 0}, rec.counts)
	assert.Equal(t, []fixedstep.Batch{{Steps: 1, Lost: 30 * ms}, {}}, rec.batches[5:])
}
