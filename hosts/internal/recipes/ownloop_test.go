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
	"github.com/tactus/tactus/hosts/hostkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func drive(a *tactus.App) error {
	waker := hostkit.NewWaker()
	driver, err := a.Time.Attach(timeplugin.Host{Wake: waker.Wake})
	if err != nil {
		return err
	}
	defer driver.Detach()

	for !hostkit.HasQuit(a) {
		_, next := driver.Tick(time.Now())
		waker.WakeAt(next)
		<-waker.Woken()
	}
	return nil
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
		err = a.RunWith(ctx, func(context.Context) error { return drive(a) })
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
	if hostkit.HasQuit(g.app) {
		return errQuit
	}
	g.driver.Update(time.Now())
	return nil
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
