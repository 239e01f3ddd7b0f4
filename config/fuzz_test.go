package config

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

// checkSetting holds for any input: it is refused in printable lines that say
// where, or what it sets can be printed and read back.
func checkSetting(t *testing.T, setting app.Setting, where string) {
	t.Helper()
	var out strings.Builder
	_, err := load(setting, Print(&out))
	if err == nil {
		require.Equal(t, out.String(), printed(t, file(out.String())))
		return
	}
	_, panicked := errors.AsType[*app.PanicError](err)
	require.False(t, panicked, "%v", err)
	require.False(t, strings.ContainsFunc(err.Error(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }), "%q", err)
	if _, refused := errors.AsType[*app.FieldError](err); !refused {
		require.Contains(t, err.Error(), where)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(printed(f))
	f.Add("time: {maxDeltaMs: 1e2, adaptive: off, pacing: 'spin', maxPosts: 0x10}")
	f.Add("arena:\n  lobby: &a {name: \"x\"}\n  rooms: [*a, {<<: *a}]\n  scores: {a: 1}\n  tree: {left: {}}\n  homeUrl: a://b/c\n")
	f.Add("\xff\xfet\x00:\x00")
	f.Fuzz(func(t *testing.T, text string) { checkSetting(t, file(text), "app.yaml:") })
}

func FuzzEnv(f *testing.F) {
	for _, pair := range []string{
		"TIME_MAX_FPS=59.94", "TIME_MAX_DELTA=1m 3 s", "TIME_IDLE_AFTER_MS=1e3", "TIME_ADAPTIVE={floor: 30}", "ARENA_SEED=0b1_0",
		"ARENA_ALARMS_MS=1,2", "ARENA_TREE_LEFT_LEAF=1", "ARENA_OPENS=2025-01-31T12:00:00+01:00", "ARENA_WEATHER=light-rain",
	} {
		f.Add(pair)
	}
	f.Fuzz(func(t *testing.T, pair string) { checkSetting(t, env(envPrefix+pair), envPrefix) })
}
