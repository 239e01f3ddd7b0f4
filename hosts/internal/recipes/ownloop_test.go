package recipes

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func drive(ctx context.Context, a *tactus.App) error {
	woken := make(chan struct{}, 1)
	driver, err := a.Time.Attach(timeplugin.Host{Wake: func() {
		select {
		case woken <- struct{}{}:
		default: // one wake is waiting already
		}
	}})
	if err != nil {
		return err
	}
	defer driver.Detach()

	for {
		var due <-chan time.Time
		if _, next := driver.Tick(time.Now()); !next.IsZero() {
			due = time.After(time.Until(next))
		}
		select {
		case <-due:
		case <-woken:
		case <-a.Done():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}

func TestAnEventLoopRunsSleepsWakesAndQuits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, err := tactus.New(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.SleepWhenIdle, c.IdleAfter = 100, true, time.Second
		})}})
		require.NoError(t, err)
		go func() {
			defer a.Quit()
			time.Sleep(time.Minute)
			assert.InDelta(t, 100, a.Time.Snapshot().Number, 1)
			a.Time.Wake()
			time.Sleep(time.Minute)
			assert.InDelta(t, 200, a.Time.Snapshot().Number, 2)
		}()
		ctx := t.Context()
		err = a.RunWith(ctx, func(ctx context.Context) error { return drive(ctx, a) })
		require.NoError(t, err)
		assert.Equal(t, app.Stopped, a.State())
	})
}

var errQuit = errors.New("the app has quit")

// engineGame is what an engine calls on each refresh.
type engineGame struct {
	app    *tactus.App
	driver *timeplugin.Driver
}

func (g *engineGame) Update() error {
	select {
	case <-g.app.Done():
		return errQuit
	default:
		g.driver.Update(time.Now())
		return nil
	}
}

func (g *engineGame) Draw() { g.driver.Render() }

func TestAnEngineThatUpdatesAndDrawsApartKeepsTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := tactustest.Start(t, app.Config{}).App
		drawn := 0
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { drawn++ })
		driver, err := a.Time.Attach(timeplugin.Host{VSync: true})
		require.NoError(t, err)
		defer driver.Detach()

		g := &engineGame{app: a, driver: driver}
		for range 120 {
			before := drawn
			require.NoError(t, g.Update())
			require.Equal(t, before, drawn)
			g.Draw()
			time.Sleep(time.Second / 120)
		}
		assert.InDelta(t, 60, drawn, 1)
		a.Quit()
		assert.ErrorIs(t, g.Update(), errQuit)
	})
}
