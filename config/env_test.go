package config

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestEnvIsReadWhenTheAppIsBuilt(t *testing.T) {
	setting := Env()
	t.Setenv("TACTUS_TIME_MAX_FPS", "144")
	assert.Equal(t, 144.0, mustLoad(t, setting).time.MaxFPS)
}

func TestVariablesTakeWhatAFileTakes(t *testing.T) {
	got := mustLoad(t, env(
		"PATH=/bin", "TACTUSX=1",
		"TACTUS_TIME_MAXFPS=120", "tactus_time_pacing=Portable", "TACTUS_TIME_MAX_DELTA_MS=80", "TACTUS_TIME_IDLE_AFTER=5 s",
		"TACTUS_TIME__ADAPTIVE__FLOOR=60", "TACTUS_TIME_SLEEP_WHEN_IDLE=1",
		"TACTUS_ARENA_TITLE=a: #b=null", "TACTUS_ARENA_PEER_IDS=a, b", "TACTUS_ARENA_ROOMS=[{size: 2}]",
		"TACTUS_ARENA_SCORES=", "TACTUS_ARENA_TREE_LEFT_LEFT_LEAF=3", "TACTUS_ARENA_LOBBY={name: hall}"))

	want := mustLoad(t)
	want.time.MaxFPS, want.time.Pacing, want.time.MaxDelta, want.time.IdleAfter = 120, timeplugin.Portable, 80*time.Millisecond, 5*time.Second
	want.time.Adaptive.Floor, want.time.SleepWhenIdle = 60, true
	want.arena.Title, want.arena.PeerIDs, want.arena.Rooms = "a: #b=null", []string{"a", "b"}, []room{{Size: 2}}
	want.arena.Scores, want.arena.Tree, want.arena.Lobby = nil, &tree{Left: &tree{Left: &tree{Leaf: 3}}}, &room{Name: "hall"}
	assert.Equal(t, want, got)
}

func TestABlocksVariableComesAfterItsKeys(t *testing.T) {
	const floor = "TACTUS_TIME_ADAPTIVE_FLOOR=30"
	assert.Zero(t, mustLoad(t, env("TACTUS_TIME_ADAPTIVE=false", floor)).time.Adaptive.Floor)
	assert.Equal(t, 30.0, mustLoad(t, env("TACTUS_TIME_ADAPTIVE=true", floor)).time.Adaptive.Floor)
}

func TestFaultsNameTheirVariables(t *testing.T) {
	got := faults(t, env("TACTUS_TIME_MAX_FPS=5000", "TACTUS_TIME_MAX_DELTA=50", "TACTUS_TIME_IDEL_FPS=1", "TACTUS_DEBUG=1",
		"TACTUS_TIME_IDLE_AFTER=1s", "TACTUS_TIME_IDLE_AFTER_MS=1", "TACTUS_TIME_PACING=", "TACTUS_ARENA_ON_JOIN=x"))
	assert.ElementsMatch(t, []string{
		`TACTUS_DEBUG: unknown variable; after TACTUS_ come a plugin and its key, and the plugins in this app are time and arena`,
		`TACTUS_TIME_IDEL_FPS: unknown variable (did you mean TACTUS_TIME_IDLE_FPS?); the keys of time are maxFps, idleFps, maxDelta, idleAfter, sleepWhenIdle, adaptive, pacing and maxPosts`,
		`TACTUS_TIME_IDLE_AFTER_MS: time.idleAfter is a duplicate, set already by TACTUS_TIME_IDLE_AFTER; unset one of the two`,
		`TACTUS_ARENA_ON_JOIN: arena.onJoin can only be set in code; remove it here`,
		`TACTUS_TIME_MAX_DELTA: time.maxDelta is "50"; it must be a duration with a unit, such as 50ms, 2s or 1m30s`,
		`TACTUS_TIME_PACING: time.pacing is empty; it must be precise, spin or portable`,
		`TACTUS_TIME_MAX_FPS: plugin "time": config: MaxFPS is 5000; it must be from 1 to 1000`,
	}, got)
	assert.Regexp(t, `^TACTUS_ARENA_ROOMS: this is not valid YAML`, faults(t, env("TACTUS_ARENA_ROOMS=[{"))[0])
}

func TestWhatKubernetesSetsForAServiceIsNoFault(t *testing.T) {
	assert.Equal(t, mustLoad(t), mustLoad(t, env(
		"TACTUS_ARENA_SERVICE_HOST=192.0.2.1", "TACTUS_ARENA_SERVICE_PORT=80", "TACTUS_ARENA_SERVICE_PORT_HTTP=80",
		"TACTUS_ARENA_PORT=tcp://192.0.2.1:80", "TACTUS_ARENA_PORT_80_TCP=tcp://192.0.2.1:80", "TACTUS_ARENA_PORT_80_TCP_ADDR=192.0.2.1",
		"TACTUS_SERVICE_HOST=192.0.2.2", "TACTUS_PORT=udp://192.0.2.2:53")))
}

func TestAVariableThatFitsTwoKeysIsRefused(t *testing.T) {
	_, err := app.New(app.Config{
		Plugins:  []app.Plugin{holder[struct{ OverLimit int }]("game", nil), holder[struct{ Limit int }]("game-over", nil)},
		Settings: []app.Setting{env("TACTUS_GAME_OVER_LIMIT=1")},
	})
	assert.ErrorContains(t, err, "TACTUS_GAME_OVER_LIMIT: this could be game.overLimit or game-over.limit")
}
