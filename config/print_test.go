package config

import (
	"io"
	"log/slog"
	"math"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
)

func printed(t require.TestingT, settings ...app.Setting) string {
	var out strings.Builder
	mustLoad(t, append(settings, Print(&out))...)
	return out.String()
}

func TestWhatIsPrintedReadsBackTheSame(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune(" \n\t:#-'\"[{,?<&*!|>%@=~a0\u0085\u2028\ufeff"))),
		rapid.SampledFrom([]string{"null", "~", "<<", "true", "1e3", "2025-01-01", "---", "="}))
	rooms := rapid.Custom(func(t *rapid.T) room {
		return room{Name: text.Draw(t, "name"), Size: rapid.IntRange(0, 9).Draw(t, "size")}
	})
	weathers := rapid.SampledFrom([]weather{0, 1, 2})
	testkit.Check(t, func(t *rapid.T) {
		want := arenaConfig{
			limits:    limits{rapid.Int().Draw(t, "maxRooms")},
			Title:     text.Draw(t, "title"),
			Seed:      rapid.Uint64().Draw(t, "seed"),
			Gravity:   rapid.Float64Range(math.Inf(-1), math.Inf(1)).Draw(t, "gravity"),
			Drag:      rapid.Float32().Draw(t, "drag"),
			Mode:      0o644,
			Grace:     time.Duration(rapid.Int64().Draw(t, "grace")),
			TimeoutMs: time.Duration(rapid.Int64().Draw(t, "timeout")),
			Opens:     time.Unix(0, rapid.Int64().Draw(t, "opens")).UTC(),
			Zone:      time.UTC,
			HomeURL:   &url.URL{Scheme: "https", Host: "example.com"},
			Addr:      netip.MustParseAddrPort("[::1]:80"),
			Level:     slog.Level(rapid.Int8().Draw(t, "level")),
			Weather:   weathers.Draw(t, "weather"),
			PeerIDs:   rapid.SliceOf(text).Draw(t, "peers"),
			Rooms:     rapid.SliceOf(rooms).Draw(t, "rooms"),
			Scores:    rapid.MapOf(text, rapid.Int()).Draw(t, "scores"),
			ByWeather: rapid.MapOf(weathers, rooms).Draw(t, "byWeather"),
			Retries:   rapid.Ptr(rapid.Int(), true).Draw(t, "retries"),
			Lobby:     rapid.Ptr(rooms, true).Draw(t, "lobby"),

			unexported: 7,
		}
		got := mustLoad(t, file(printed(t, arena.Configure(func(c *arenaConfig) { *c = want }))))
		require.Equal(t, want, got.arena)
		require.Equal(t, mustLoad(t).time, got.time)
	})
}

func TestWhatNoFileCouldHoldIsNamedInstead(t *testing.T) {
	cycle := new(tree)
	cycle.Left, cycle.Right = cycle, cycle
	inCode := arena.Configure(func(c *arenaConfig) {
		c.OnJoin, c.Files, c.Secret, c.Tree, c.Rank = func() {}, fstest.MapFS{}, "hunter2", cycle, 9
		c.Rooms, c.Zone = []room{{Name: "hall", OnClose: func() {}}}, time.FixedZone("ship", 3600)
	})
	text := printed(t, inCode)
	for _, key := range []string{"onJoin", "files", "tree", "rank", "rooms", "zone"} {
		assert.Contains(t, text, "# arena."+key+" is set in code\n")
	}
	assert.NotContains(t, text, "hunter2")
	assert.NotContains(t, text, "logger")
	assert.NotNil(t, mustLoad(t, inCode, file(text)).arena.Rooms[0].OnClose)
}

func TestAWriterThatFailsFailsNew(t *testing.T) {
	r, w := io.Pipe()
	require.NoError(t, r.Close())
	_, err := load(Print(w))
	require.ErrorIs(t, err, io.ErrClosedPipe)
	assert.Contains(t, faults(t, Print(nil))[0], "nil writer")
}

func TestKeysAndVariablesAreSpelledAsPeopleWould(t *testing.T) {
	for name, want := range map[string][2]string{
		"MaxFPS":     {"maxFps", "TACTUS_MAX_FPS"},
		"HTTPServer": {"httpServer", "TACTUS_HTTP_SERVER"},
		"PeerIDs":    {"peerIds", "TACTUS_PEER_IDS"},
		"P99Limit":   {"p99Limit", "TACTUS_P99_LIMIT"},
		"X":          {"x", "TACTUS_X"},
	} {
		assert.Equal(t, want, [2]string{keyOf(name), variableName([]string{keyOf(name)})})
	}
}
