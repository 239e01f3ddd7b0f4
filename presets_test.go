package tactus_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// runFor runs an app in which each frame calls fn, and returns its last frame.
func runFor(t *testing.T, span time.Duration, fn func(tactus.Frame), settings ...app.Setting) (last tactus.Frame) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		a, err := tactus.New(tactus.Config{Settings: settings})
		require.NoError(t, err)
		a.Time.OnFrame(tactus.Animate, func(f tactus.Frame) { last = f; fn(f) })
		ctx, cancel := context.WithTimeout(t.Context(), span)
		defer cancel()
		require.NoError(t, a.Run(ctx))
	})
	return last
}

func TestOnDemandRunsNoFrameUnasked(t *testing.T) {
	assert.EqualValues(t, 1, runFor(t, time.Minute, func(tactus.Frame) {}, tactus.OnDemand()).Number)
}

func TestAServerNeverIdlesAndLosesNoTimeInAStall(t *testing.T) {
	assert.InDelta(t, 1280, runFor(t, 10*time.Second, func(tactus.Frame) {}, tactus.OnDemand(), tactus.Server(128)).Number, 1)

	last := runFor(t, 10*time.Second, func(f tactus.Frame) {
		if f.Number == 100 {
			time.Sleep(250 * time.Millisecond)
		}
	}, tactus.Server(50))
	assert.InDelta(t, 10, last.Elapsed.Seconds(), 0.021)
}

func TestALaterSettingWinsOverAPreset(t *testing.T) {
	slower := timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS = 20 })
	assert.InDelta(t, 200, runFor(t, 10*time.Second, func(tactus.Frame) {}, tactus.Server(128), slower).Number, 1)
}
