package app_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func TestLookupFindsWhatTheAppHasAndTheCallerDeclared(t *testing.T) {
	var j journal
	declared, undeclared, absent := j.plugin("declared"), j.plugin("undeclared"), j.plugin("absent")
	var c *app.Context
	a := build(t, undeclared, define("user", func(own *app.Context) { c = own }, declared))

	expect := func(r app.Resolver, p *app.Def[string, struct{}], want string) {
		t.Helper()
		api, found := app.Lookup(r, p)
		assert.Equal(t, want, api)
		assert.Equal(t, want != "", found)
	}
	expect(a, undeclared, "undeclared")
	expect(a, absent, "")
	expect(a, nil, "")
	expect(c, declared, "declared")
	expect(c, absent, "")
	assert.Panics(t, func() { app.Lookup(c, undeclared) })
}

func TestLookupOfAnUndeclaredPluginFailsInEitherOrder(t *testing.T) {
	var j journal
	extra := j.plugin("extra")
	user := define("user", func(c *app.Context) { app.Lookup(c, extra) })
	for _, plugins := range [][]app.Plugin{{extra, user}, {user, extra}} {
		_, err := app.New(app.Config{Plugins: plugins})
		require.ErrorContains(t, err, `Lookup of plugin "extra", which "user" does not declare`)
		assert.ErrorContains(t, err, "app.Optional")
	}
}

func TestAContextListsThePluginsInStartOrder(t *testing.T) {
	var j journal
	_, c := contextOf(t, app.Config{Plugins: []app.Plugin{j.plugin("B", j.plugin("A"))}})
	assert.Equal(t, []string{"A", "B", "probe"}, c.Plugins())
}

func TestAnOptionalDependencyIsBuiltFirstButNeverAdded(t *testing.T) {
	var j journal
	extra := j.plugin("extra", j.plugin("base"))
	var c *app.Context
	var found bool
	user := define("user", func(own *app.Context) {
		c = own
		_, found = app.Lookup(c, extra)
	}, app.Optional(extra))

	build(t, user)
	assert.False(t, found)
	assert.Equal(t, []string{"user"}, c.Plugins())

	build(t, user, j.plugin("needy", extra))
	assert.True(t, found)
	assert.Equal(t, []string{"base", "extra", "user", "needy"}, c.Plugins())

	_, err := app.New(app.Config{Plugins: []app.Plugin{j.plugin("careless", app.Optional(nil))}})
	assert.ErrorContains(t, err, `dependency 1 of plugin "careless" is nil`)
}
