package tactus_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/do/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type store struct{ log *[]string }

func (s store) Shutdown(ctx context.Context) error {
	*s.log = append(*s.log, "service")
	return ctx.Err()
}

func TestACancelledRunStopsEveryPluginAndService(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log []string
		saver := app.Define("saver", func(c *app.Context) (store, error) {
			c.OnStop(func(ctx context.Context) error {
				log = append(log, "plugin")
				return ctx.Err()
			})
			return app.Service[store](c)
		})
		a, err := tactus.New(app.Config{
			Plugins:  []app.Plugin{saver},
			Services: func(i do.Injector) { do.ProvideValue(i, store{&log}) },
		})
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		require.NoError(t, a.Run(ctx))
		assert.Equal(t, []string{"plugin", "service"}, log)
		assert.InDelta(t, 360, a.Time.Snapshot().Number, 1)
	})
}

func TestQuitFinishesTheFrameThenStopsTheApp(t *testing.T) {
	a, err := tactus.New(app.Config{})
	require.NoError(t, err)
	rendered := 0
	a.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) { a.Quit() })
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { rendered++ })
	require.NoError(t, a.Run(t.Context()))
	assert.Equal(t, 1, rendered)
	assert.Equal(t, app.Stopped, a.State())
	assert.ErrorContains(t, a.Run(t.Context()), "an app starts once")
}

func TestQuitBeforeRunRunsNoFrame(t *testing.T) {
	a, err := tactus.New(app.Config{})
	require.NoError(t, err)
	a.Quit()
	require.NoError(t, a.Run(t.Context()))
	assert.Zero(t, a.Time.Snapshot().Number)
}
