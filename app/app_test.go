package app_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func TestUnlistedDependenciesAreAddedInOrder(t *testing.T) {
	for range 20 {
		var j journal
		a := build(t, j.plugin("server", j.plugin("auth", j.plugin("config"))))
		require.NoError(t, a.Start(t.Context()))
		require.NoError(t, a.Stop(t.Context()))
		assert.Equal(t, journal{"start config", "start auth", "start server", "stop server", "stop auth", "stop config"}, j)
	}
}

func TestOrderIsBaseThenListAndARepeatCountsOnce(t *testing.T) {
	var j journal
	base, shared := j.plugin("base"), j.plugin("shared")
	a, err := app.New(app.Config{Plugins: []app.Plugin{j.plugin("b"), j.plugin("a", shared), shared, base}}, base)
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context()))
	assert.Equal(t, journal{"start base", "start b", "start shared", "start a"}, j)
}

func TestAppsOfOneDefinitionShareNothing(t *testing.T) {
	counter := app.Define("counter", func(*app.Context) (*int, error) { return new(int), nil })
	first, second := build(t, counter), build(t, counter)
	*app.Require(first, counter) = 7
	assert.Zero(t, *app.Require(second, counter))
}

func TestWiringMistakesNameThePluginsAndTheRemedy(t *testing.T) {
	var j journal
	var unassigned *app.Def[string, struct{}]
	auth := j.plugin("auth")
	for name, c := range map[string]struct {
		cfg  app.Config
		want string
	}{
		"one name twice": {
			app.Config{Plugins: []app.Plugin{auth, j.plugin("web", j.plugin("auth"))}},
			`two different plugins are named "auth" (Config.Plugins[0] and dependency 1 of plugin "web"); rename one`,
		},
		"nil plugin":     {app.Config{Plugins: []app.Plugin{auth, nil}}, "Config.Plugins[1] is nil; give it the result of app.Define"},
		"nil dependency": {app.Config{Plugins: []app.Plugin{j.plugin("web", unassigned)}}, `dependency 1 of plugin "web" is nil`},
		"no name":        {app.Config{Plugins: []app.Plugin{j.plugin("")}}, "Config.Plugins[0] has no name"},
		"no constructor": {app.Config{Plugins: []app.Plugin{app.Define[int]("web", nil)}}, `plugin "web" has no constructor`},
		"undeclared": {
			app.Config{Plugins: []app.Plugin{auth, define("web", func(c *app.Context) { app.Require(c, auth) })}},
			`Require of plugin "auth", which "web" does not declare; add it to the dependencies in app.Define("web", ...)`,
		},
		"stray setting": {
			app.Config{Settings: []app.Setting{auth.Configure(func(*struct{}) {})}},
			`a setting is for plugin "auth", which is not in the app; add it to Config.Plugins`,
		},
		"nil edit":         {app.Config{Plugins: []app.Plugin{auth}, Settings: []app.Setting{auth.Configure(nil)}}, "one of them is nil"},
		"negative timeout": {app.Config{StopTimeout: -1}, "Config.StopTimeout is -1ns; it must be positive"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := app.New(c.cfg)
			require.ErrorContains(t, err, c.want)
			assert.NotContains(t, err.Error(), "goroutine", "a wiring mistake needs no stack")
		})
	}
}

func TestAConstructorsFailureRunsNoHook(t *testing.T) {
	var j journal
	cause := errors.New("no disk")
	failing := app.Define("store", func(*app.Context) (int, error) { return 0, cause })
	_, err := app.New(app.Config{Plugins: []app.Plugin{j.plugin("a"), failing}})
	require.ErrorIs(t, err, cause)
	assert.ErrorContains(t, err, `plugin "store": constructor`)

	_, err = app.New(app.Config{Plugins: []app.Plugin{j.plugin("a"), define("store", func(*app.Context) { panic("boom") })}})
	var panicked *app.PanicError
	require.ErrorAs(t, err, &panicked)
	assert.Equal(t, "boom", panicked.Value)
	assert.Empty(t, j)
}

func TestRequireFromAnApp(t *testing.T) {
	var j journal
	empty := app.Define("empty", func(*app.Context) (fmt.Stringer, error) { return nil, nil })
	a := build(t, empty)
	assert.Nil(t, app.Require(a, empty))
	assert.PanicsWithError(t, `Require of plugin "absent", which is not in the app; add it to Config.Plugins`,
		func() { app.Require(a, j.plugin("absent")) })
}

type poolConfig struct {
	Size  int
	Retry struct{ Times int }
}

func (c poolConfig) Validate() error {
	var errs []error
	if c.Size < 0 {
		errs = append(errs, app.BadField("Size", c.Size, "0 or more"))
	}
	if c.Retry.Times > 9 {
		errs = append(errs, app.BadField("Retry.Times", c.Retry.Times, "at most 9"))
	}
	return errors.Join(errs...)
}

func pool(name string) *app.Def[poolConfig, poolConfig] {
	return app.DefineWith(name, func() poolConfig { return poolConfig{Size: 4} },
		func(_ *app.Context, cfg poolConfig) (poolConfig, error) { return cfg, nil })
}

func TestSettingsEditTheDefaultsInOrder(t *testing.T) {
	p := pool("pool")
	a, err := app.New(app.Config{Plugins: []app.Plugin{p}, Settings: []app.Setting{
		p.Configure(func(c *poolConfig) { c.Retry.Times = c.Size + 1 }),
		{},
		p.Configure(func(c *poolConfig) { c.Size = 0 }),
	}})
	require.NoError(t, err)
	assert.Equal(t, 5, app.Require(a, p).Retry.Times)
	assert.Zero(t, app.Require(a, p).Size)
	assert.Equal(t, 4, app.Require(build(t, p), p).Size)
}

func TestAllConfigFaultsComeAtOnceWithTheirOrigins(t *testing.T) {
	first, second := pool("first"), pool("second")
	_, err := app.New(app.Config{Plugins: []app.Plugin{first, second}, Settings: []app.Setting{
		first.Configure(func(c *poolConfig) { c.Size, c.Retry.Times = -1, 10 }),
		app.ConfigureAll(func(sections []*app.Section) error {
			sections[0].SetOrigin("Retry.Times", "app.yaml:3")
			sections[1].SetOrigin("Size", "app.yaml:9")
			return nil
		}),
		second.Configure(func(c *poolConfig) { c.Size = -2 }),
	}})
	require.EqualError(t, err, `tactus: cannot build the app: plugin "first": config: Size is -1; it must be 0 or more
app.yaml:3: plugin "first": config: Retry.Times is 10; it must be at most 9
plugin "second": config: Size is -2; it must be 0 or more`)
}
