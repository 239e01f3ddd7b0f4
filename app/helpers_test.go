package app_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// journal records what plugins did, in order.
type journal []string

func (j *journal) hook(entry string) func(context.Context) error {
	return func(context.Context) error {
		*j = append(*j, entry)
		return nil
	}
}

// plugin defines a plugin that records its start and stop.
func (j *journal) plugin(name string, depends ...app.Plugin) *app.Def[string, struct{}] {
	return define(name, func(c *app.Context) {
		c.OnStart(j.hook("start " + name))
		c.OnStop(j.hook("stop " + name))
	}, depends...)
}

func define(name string, wire func(*app.Context), depends ...app.Plugin) *app.Def[string, struct{}] {
	return app.Define(name, func(c *app.Context) (string, error) {
		wire(c)
		return name, nil
	}, depends...)
}

func build(t *testing.T, plugins ...app.Plugin) *app.App {
	t.Helper()
	a, err := app.New(app.Config{Plugins: plugins})
	require.NoError(t, err)
	return a
}

// contextOf builds an app with one plugin, and returns that plugin's Context.
func contextOf(t *testing.T, cfg app.Config) (a *app.App, c *app.Context) {
	t.Helper()
	cfg.Plugins = append(cfg.Plugins, define("probe", func(own *app.Context) { c = own }))
	a, err := app.New(cfg)
	require.NoError(t, err)
	return a, c
}
