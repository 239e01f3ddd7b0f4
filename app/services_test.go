package app_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/do/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

type service struct{ shutdown func(context.Context) error }

func (s service) Shutdown(ctx context.Context) error { return s.shutdown(ctx) }

type (
	database struct{ service }
	cache    struct{ service }
	unused   struct{ service }
)

func provide(db, cached func(context.Context) error) func(do.Injector) {
	return func(i do.Injector) {
		do.Provide(i, func(do.Injector) (database, error) { return database{service{db}}, nil })
		do.Provide(i, func(i do.Injector) (cache, error) {
			_, err := do.Invoke[database](i)
			return cache{service{cached}}, err
		})
		do.Provide(i, func(do.Injector) (unused, error) { panic("an unused service was built") })
	}
}

func usesCache(j *journal) app.Plugin {
	return app.Define("user", func(c *app.Context) (cache, error) {
		c.OnStop(j.hook("stop user"))
		return app.Service[cache](c)
	})
}

func startWithServices(t *testing.T, j *journal, db, cached func(context.Context) error) *app.App {
	t.Helper()
	a, err := app.New(app.Config{Plugins: []app.Plugin{usesCache(j)}, Services: provide(db, cached)})
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context()))
	return a
}

func TestServicesShutDownLastAndDependantsFirstEvenOnAnEndedContext(t *testing.T) {
	var j journal
	a := startWithServices(t, &j, j.hook("database"), j.hook("cache"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, a.Stop(ctx))
	assert.Equal(t, journal{"stop user", "cache", "database"}, j)
}

func TestAFailedNewShutsBuiltServicesDown(t *testing.T) {
	var j journal
	failing := app.Define("late", func(*app.Context) (int, error) { return 0, errors.New("no") })
	_, err := app.New(app.Config{Plugins: []app.Plugin{usesCache(&j), failing}, Services: provide(j.hook("database"), j.hook("cache"))})
	require.Error(t, err)
	assert.Equal(t, journal{"cache", "database"}, j)
}

func TestAPanicInShutdownIsAnError(t *testing.T) {
	var j journal
	a := startWithServices(t, &j, j.hook("database"), func(context.Context) error { panic("boom") })
	require.ErrorContains(t, a.Stop(t.Context()), "cache: shutdown: panic: boom")
	assert.Contains(t, j, "database")
}

func TestAHungShutdownIsNamedAndTheRestGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var j journal
		release := make(chan struct{})
		defer close(release)
		a := startWithServices(t, &j, j.hook("database"), func(context.Context) error { <-release; return nil })
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		require.ErrorContains(t, a.Stop(ctx), "cache: shutdown: still running")
		assert.Contains(t, j, "database")
	})
}

func TestServicesInChildScopesShutDownToo(t *testing.T) {
	var j journal
	a, _ := contextOf(t, app.Config{Services: func(i do.Injector) {
		do.ProvideValue(i.Scope("child"), database{service{j.hook("database")}})
	}})
	require.NoError(t, a.Stop(t.Context()))
	assert.Equal(t, journal{"database"}, j)
}

func TestAMissingServiceSaysWhereToProvideIt(t *testing.T) {
	_, err := app.New(app.Config{Plugins: []app.Plugin{usesCache(new(journal))}})
	require.ErrorContains(t, err, `plugin "user"`)
	assert.ErrorContains(t, err, "cache is unavailable; check its provider in Config.Services")
}
