package profile_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestASummaryIsLoggedAtEachInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, byName, configure(func(c *profile.Config) { c.LogEvery = time.Second }))
		r.work(timeplugin.Render, "draw", 20*ms)
		var logged []int
		for range 7 {
			r.Time.Step(16)
			r.Wall.Advance(380 * ms)
			synctest.Wait()
			logged = append(logged, strings.Count(r.log.String(), "frame summary"))
		}
		assert.Equal(t, []int{0, 0, 0, 1, 1, 1, 2}, logged)
		require.Contains(t, r.log.String(), "frames=4 slow=4 work.mean=20ms work.p95=20ms work.p99=20ms work.max=20ms late.mean=0s")
		assert.Contains(t, r.log.String(), `slowest="frame 1 took 20ms of 16.7ms; \"draw\" took 20ms"`)
	})
}

func TestNoSummaryIsLoggedUnlessAskedFor(t *testing.T) {
	r := start(t)
	r.work(timeplugin.Render, "draw", time.Hour)
	r.Frames(3)
	require.NoError(t, r.Stop(t.Context()))
	assert.Empty(t, r.log.String())
	assert.ErrorContains(t, profile.Config{LogEvery: -1}.Validate(), "LogEvery is -1ns")
}
