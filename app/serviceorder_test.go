package app_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/do/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

type (
	finder interface{ find() }
	repo   struct{ service }
)

func (repo) find() {}

// provide registers a service that invokes needs, and records its shutdown as entry.
func (j *journal) provide(i do.Injector, name, entry string, needs ...string) {
	do.ProvideNamed(i, name, func(i do.Injector) (service, error) {
		for _, need := range needs {
			do.MustInvokeNamed[any](i, need)
		}
		return service{j.hook(entry)}, nil
	})
}

func (j *journal) provideRepo(i do.Injector) {
	do.Provide(i, func(i do.Injector) (repo, error) {
		do.MustInvokeNamed[service](i, "db")
		return repo{service{j.hook("repo")}}, nil
	})
}

func TestServicesStopBeforeWhatTheyDependOn(t *testing.T) {
	for name, c := range map[string]struct {
		wire func(*journal, do.Injector)
		want journal
	}{
		"through InvokeAs": {func(j *journal, i do.Injector) {
			j.provideRepo(i)
			do.ProvideNamed(i, "api", func(i do.Injector) (service, error) {
				do.MustInvokeAs[finder](i)
				return service{j.hook("api")}, nil
			})
			do.MustInvokeNamed[service](i, "api")
		}, journal{"api", "repo", "db"}},

		"got by InvokeAs, through another injector": {func(j *journal, i do.Injector) {
			do.Provide(i, func(do.Injector) (repo, error) {
				do.MustInvokeNamed[service](i, "db")
				return repo{service{j.hook("repo")}}, nil
			})
			do.MustInvokeAs[finder](i)
		}, journal{"repo", "db"}},

		"in a chain of InvokeAs, through another injector": {func(j *journal, i do.Injector) {
			do.Provide(i, func(do.Injector) (repo, error) {
				do.MustInvokeNamed[service](i, "db")
				return repo{service{j.hook("repo")}}, nil
			})
			do.ProvideNamed(i, "api", func(do.Injector) (service, error) {
				do.MustInvokeAs[finder](i)
				return service{j.hook("api")}, nil
			})
			do.MustInvokeNamed[service](i, "api")
			do.MustInvoke[repo](i)
		}, journal{"api", "repo", "db"}},

		"one name in two scopes": {func(j *journal, i do.Injector) {
			first, second := i.Scope("first"), i.Scope("second")
			j.provide(first, "room", "first")
			j.provide(second, "room", "second", "db")
			do.MustInvokeNamed[service](first, "room")
			do.MustInvokeNamed[service](second, "room")
		}, journal{"second", "db", "first"}},

		"invoked after it was built": {func(j *journal, i do.Injector) {
			do.MustInvokeNamed[service](j.provideKeeper(i), "db")
		}, journal{"keeper", "db"}},

		"in a cycle": {func(j *journal, i do.Injector) {
			j.provide(i, "user", "user", "keeper", "db")
			kept := j.provideKeeper(i)
			do.MustInvokeNamed[service](i, "user")
			do.MustInvokeNamed[service](kept, "user")
		}, journal{"keeper", "user", "db"}},

		"beside an alias": {func(j *journal, i do.Injector) {
			j.provideRepo(i)
			do.MustAs[repo, finder](i)
			j.provide(i, "direct", "direct", do.NameOf[repo]())
			j.provide(i, "aliased", "aliased", do.NameOf[finder]())
			do.MustInvokeNamed[service](i, "direct")
			do.MustInvokeNamed[service](i, "aliased")
		}, journal{"aliased", "direct", "repo", "db"}},

		"through another injector": {func(j *journal, i do.Injector) {
			do.ProvideNamed(i, "worker", func(do.Injector) (service, error) {
				do.MustInvokeNamed[service](i, "db")
				return service{j.hook("worker")}, nil
			})
			do.MustInvokeNamed[service](i, "worker")
		}, journal{"worker", "db"}},
	} {
		t.Run(name, func(t *testing.T) {
			var j journal
			a, _ := contextOf(t, app.Config{Services: func(i do.Injector) {
				j.provide(i, "db", "db")
				c.wire(&j, i)
			}})
			require.NoError(t, a.Stop(t.Context()))
			assert.Equal(t, c.want, j)
		})
	}
}

// provideKeeper builds a service, and returns the injector that its provider got.
func (j *journal) provideKeeper(i do.Injector) (kept do.Injector) {
	do.ProvideNamed(i, "keeper", func(own do.Injector) (service, error) {
		kept = own
		return service{j.hook("keeper")}, nil
	})
	do.MustInvokeNamed[service](i, "keeper")
	return kept
}

func TestAGraphWithATrillionPathsIsOrderedAtOnce(t *testing.T) {
	var j, names journal
	a, _ := contextOf(t, app.Config{Services: func(i do.Injector) {
		for n := range 42 {
			name := strconv.Itoa(n)
			j.provide(i, name, name, names...)
			do.MustInvokeNamed[service](i, name)
			names = append(names, name)
		}
	}})
	require.NoError(t, a.Stop(t.Context()))
	slices.Reverse(names)
	assert.Equal(t, names, j)
}

func TestManyHungServicesShareOneOvertime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var j journal
		a, _ := contextOf(t, app.Config{Services: func(i do.Injector) {
			do.ProvideNamedValue(i, "quick", service{j.hook("quick")})
			for n := range 30 {
				do.ProvideNamedValue(i, fmt.Sprint("hung ", n), service{func(ctx context.Context) error { <-ctx.Done(); return nil }})
			}
		}})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		begin := time.Now()
		require.ErrorContains(t, a.Stop(ctx), "hung 29: shutdown: still running")
		assert.Less(t, time.Since(begin), 3500*time.Millisecond)
		assert.Equal(t, journal{"quick"}, j)
	})
}
