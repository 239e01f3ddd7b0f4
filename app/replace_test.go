package app_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func TestReplaceSwapsOnlyTheConstructorAndOnlyForOneApp(t *testing.T) {
	type config struct{ Word string }
	var j journal
	base := j.plugin("base")
	store := app.DefineWith("store", func() config { return config{"default"} },
		func(_ *app.Context, cfg config) (string, error) { return "real " + cfg.Word, nil }, base)
	user := app.Define("user", func(c *app.Context) (string, error) { return app.Require(c, store), nil }, store)
	fake := store.Replace(func(c *app.Context, cfg config) (string, error) {
		return "fake " + cfg.Word + " on " + app.Require(c, base), nil
	})

	a, c := contextOf(t, app.Config{
		Plugins:  []app.Plugin{user},
		Settings: []app.Setting{fake, store.Configure(func(c *config) { c.Word = "edited" })},
	})
	assert.Equal(t, "fake edited on base", app.Require(a, user))
	assert.Equal(t, []string{"base", "store", "user", "probe"}, c.Plugins())
	assert.Equal(t, "real default", app.Require(build(t, user), user))

	_, err := app.New(app.Config{Settings: []app.Setting{fake}})
	require.ErrorContains(t, err, `plugin "store", which is not in the app`)
	_, err = app.New(app.Config{Plugins: []app.Plugin{store}, Settings: []app.Setting{store.Replace(nil)}})
	assert.ErrorContains(t, err, "is nil")
}

func TestTheFirstFailIsWhatTheRunReturns(t *testing.T) {
	first, later := errors.New("disk full"), errors.New("later")
	a, c := contextOf(t, app.Config{})
	err := a.RunWith(t.Context(), func(context.Context) error {
		c.Fail(nil)
		<-a.Done()
		c.Fail(first)
		var others sync.WaitGroup
		for range 4 {
			others.Go(func() { c.Fail(later) })
		}
		others.Wait()
		return nil
	})
	require.ErrorIs(t, err, first)
	assert.EqualError(t, err, `tactus: plugin "probe" failed: disk full`)
}

func TestStopGivesAFailToAHostWithALoopOfItsOwn(t *testing.T) {
	cause := errors.New("no licence")
	a := build(t, define("early", func(c *app.Context) { c.Fail(cause) }))
	require.NoError(t, a.Start(t.Context()))
	<-a.Done()
	require.ErrorIs(t, a.Stop(t.Context()), cause)
	assert.NoError(t, a.Stop(t.Context()))
}
