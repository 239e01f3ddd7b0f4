package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func TestATagMakesAnyBlockASwitch(t *testing.T) {
	type cache struct {
		Size   int `switch:"the entries to keep" example:"100"`
		Shards int
	}
	type settings struct {
		Cache       cache
		ServiceHost string
	}
	plugin := holder[settings]("store", nil)
	build := func(s ...app.Setting) (*app.App, error) {
		return app.New(app.Config{Plugins: []app.Plugin{plugin}, Settings: s})
	}

	a, err := build(file("store: {cache: {size: 5, shards: 2}}"), env("TACTUS_STORE_CACHE=off", "TACTUS_STORE_SERVICE_HOST=db"))
	require.NoError(t, err)
	assert.Equal(t, settings{Cache: cache{Shards: 2}, ServiceHost: "db"}, app.Require(a, plugin))

	_, err = build(file("store: {cache: on}"))
	assert.ErrorContains(t, err, `store.cache is "on", but has no size; give the entries to keep, as in {size: 100}`)
}
