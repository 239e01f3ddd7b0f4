package config

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func save(t *testing.T, text string) app.Setting {
	t.Helper()
	path := filepath.Join(t.TempDir(), "app.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return File(path)
}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestEveryWayOfSavingAFileReadsTheSame(t *testing.T) {
	const text = "time:\n  maxFps: 59.94\n  pacing: spin\narena:\n  title: café/🎲\n"
	want := mustLoad(t)
	want.time.MaxFPS, want.time.Pacing, want.arena.Title = 59.94, timeplugin.Spin, "café/🎲"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, saved := range map[string]string{
		"plain":          text,
		"BOM":            "\ufeff" + text,
		"CRLF":           crlf,
		"CR":             strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE":       asUTF16(crlf, binary.LittleEndian),
		"UTF-16BE":       asUTF16(text, binary.BigEndian),
		"no last break":  strings.TrimSpace(text),
		"comments":       "# tuned\n" + strings.ReplaceAll(text, "\n", " # note\n\n"),
		"markers":        "---\n" + text + "---\n",
		"quoted numbers": strings.Replace(text, "59.94", `"59.94"`, 1),
		"other spelling": "TIME: {max_fps: 59.94, Pacing: SPIN}\nArena: {TITLE: café/🎲}",
		"JSON":           "{\n\t\"time\":{\"max-fps\":59.94,\"pacing\":\"spin\"},\n\t\"arena\": {\"title\": \"café/🎲\"}\n}",
		"escaped JSON":   `{"time":{"maxFps":5.994e1,"pacing":"spin"},"arena":{"title":"caf\u00e9\/\ud83c\udfb2"}}`,
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, mustLoad(t, save(t, saved))) })
	}
}

func TestAFileWithNothingInItChangesNothing(t *testing.T) {
	for _, text := range []string{"", "\n", "\ufeff", "\xff\xfe", "# all off\n", "---\n", "{}", "null", "time:\n  # maxFps: 30\narena: {}"} {
		assert.Equal(t, mustLoad(t), mustLoad(t, save(t, text)), "%q", text)
	}
}

func TestSettingsLayerInOrder(t *testing.T) {
	got := mustLoad(t,
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.IdleFPS, c.MaxPosts, c.IdleAfter = 1, 1, 1, 1 }),
		file("time: {idleFps: 2, maxPosts: 2, idleAfter: 2s}"),
		env("TACTUS_TIME_MAX_POSTS=3", "TACTUS_TIME_IDLE_AFTER=3s"),
		file("time: {idleAfter: 4s}")).time
	assert.Equal(t, []any{1.0, 2.0, 3, 4 * time.Second}, []any{got.MaxFPS, got.IdleFPS, got.MaxPosts, got.IdleAfter})
}

func TestDurationsTakeAUnitOrAKeyInMs(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"maxDelta: 50ms":       50 * time.Millisecond,
		`maxDelta: "50 ms"`:    50 * time.Millisecond,
		"maxDelta: 50\u00a0MS": 50 * time.Millisecond,
		"maxDelta: 0.25s":      250 * time.Millisecond,
		"maxDelta: 1m 30s":     90 * time.Second,
		"maxDelta: 500µs":      500 * time.Microsecond,
		"maxDeltaMs: 70":       70 * time.Millisecond,
		`max_delta_ms: "16.7"`: 16700 * time.Microsecond,
		"maxDeltaMs: 1e3":      time.Second,
		"maxDeltaMs: 70ms":     70 * time.Millisecond,
	} {
		assert.Equal(t, want, mustLoad(t, file("time:\n  "+text)).time.MaxDelta, text)
	}
}

func TestTimesTakeTheUsualSpellingsOfAZone(t *testing.T) {
	for _, text := range []string{
		"2025-01-31", "2025-01-31t00:00:00.000z", "2025-01-31T01:00:00+01:00", "2025-01-31T01:00:00+0100", "2025-01-30 19:00:00 -0500",
	} {
		assert.Equal(t, time.Date(2025, 1, 31, 0, 0, 0, 0, time.UTC), mustLoad(t, file("arena:\n  opens: "+text)).arena.Opens.UTC(), text)
	}
}

func TestAdaptiveIsABlockOrASwitch(t *testing.T) {
	on := file("time: {maxFps: 120, adaptive: {floor: 60, dwell: 9s}}")
	assert.Equal(t, 60.0, mustLoad(t, on).time.Adaptive.Floor)
	assert.Equal(t, 60.0, mustLoad(t, on, file("time: {adaptive: true}")).time.Adaptive.Floor)

	off := mustLoad(t, on, file("time: {adaptive: false}")).time.Adaptive
	assert.Zero(t, off.Floor)
	assert.Equal(t, 9*time.Second, off.Dwell)
}

func TestAUsersConfigTakesEverySortOfValue(t *testing.T) {
	got := mustLoad(t, file(`
arena:
  maxRooms: 1_000
  title: 007
  open: yes
  small: -128
  seed: 18446744073709551615
  gravity: -.inf
  drag: 0.1
  mode: 0o644
  timeoutMs: 5
  alarmsMs: [1, 2s]
  opens: 2025-01-31 12:00:00Z
  zone: UTC
  homeUrl: https://example.com/a?b=c
  addr: 127.0.0.1:80
  level: warn
  weather: Light_Rain
  rank: game-master
  key: s3cret
  peerIds: [a, b]
  size: [0x10, 1e3]
  rooms: [{name: hall, size: 4.0}]
  scores: {Ann: 1, ann: 2}
  byWeather: {clear: {size: 1}}
  retries: 0
  tree: {left: {right: {leaf: 3}}}
  alias: 9
`)).arena
	assert.Equal(t, "https://example.com/a?b=c", got.HomeURL.String())
	assert.Equal(t, arenaConfig{
		limits: limits{MaxRooms: 1000}, Title: "007", Open: true, Small: -128, Seed: math.MaxUint64, Gravity: math.Inf(-1),
		Drag: 0.1, Mode: 0o644, TimeoutMs: 5 * time.Millisecond, Alarms: []time.Duration{time.Millisecond, 2 * time.Second},
		Opens: time.Date(2025, 1, 31, 12, 0, 0, 0, time.UTC), Zone: time.UTC, HomeURL: got.HomeURL,
		Addr: netip.MustParseAddrPort("127.0.0.1:80"), Level: slog.LevelWarn, Weather: 1, Rank: 2, Key: []byte("s3cret"),
		PeerIDs: []string{"a", "b"}, Size: [2]int{16, 1000}, Rooms: []room{{Name: "hall", Size: 4}},
		Scores: map[string]int{"Ann": 1, "ann": 2}, ByWeather: map[weather]room{0: {Size: 1}}, Retries: new(0),
		Tree: &tree{Left: &tree{Right: &tree{Leaf: 3}}}, Renamed: 9, unexported: 7,
	}, got)
}

func TestAConfigNeedNotBeAStruct(t *testing.T) {
	ports, empty := holder[map[string]uint16]("ports", nil), holder[struct{}]("empty", nil)
	build := func(text string) (*app.App, error) {
		return app.New(app.Config{Plugins: []app.Plugin{ports, empty}, Settings: []app.Setting{file(text)}})
	}
	a, err := build("ports: {web: 80}\nempty:")
	require.NoError(t, err)
	assert.Equal(t, map[string]uint16{"web": 80}, app.Require(a, ports))

	_, err = build("empty: {size: 1}")
	assert.ErrorContains(t, err, `app.yaml:1: unknown key "size" in empty, which has no keys`)
}

func TestWhatCodeSharesIsNeverWrittenThrough(t *testing.T) {
	lobby, scores := &room{Name: "lobby", Size: 1}, map[string]int{"a": 1}
	share := arena.Configure(func(c *arenaConfig) { c.Lobby, c.Scores = lobby, scores })

	got := mustLoad(t, share, file("arena: {lobby: {size: 2}, scores: {b: 2}}")).arena
	assert.Equal(t, &room{Name: "lobby", Size: 2}, got.Lobby)
	assert.Equal(t, map[string]int{"b": 2}, got.Scores)
	assert.Equal(t, 1, lobby.Size)
	assert.Equal(t, map[string]int{"a": 1}, scores)

	got = mustLoad(t, share, file("arena: {lobby: false, scores: null}")).arena
	assert.Nil(t, got.Lobby)
	assert.Nil(t, got.Scores)
}

func TestAnchorsAndMergesWork(t *testing.T) {
	got := mustLoad(t, file(`
arena:
  lobby: &base {name: lobby, size: 4}
  rooms:
    - *base
    - {NAME: hall, <<: [*base, *base, {size: 9}]}
`)).arena
	assert.Equal(t, []room{{Name: "lobby", Size: 4}, {Name: "hall", Size: 4}}, got.Rooms)
}

func TestAMissingFileCanBeToldApart(t *testing.T) {
	_, err := load(File(filepath.Join(t.TempDir(), "absent.yaml")))
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "absent.yaml")
}

func TestAFileMayHoldOneMiBAndNoMore(t *testing.T) {
	full := "#" + strings.Repeat("x", maxSize-1)
	mustLoad(t, save(t, full))
	assert.Contains(t, faults(t, save(t, full+"x"))[0], "app.yaml is too large; it must be at most 1 MiB")
}

func TestFilesThatExpandAreRefused(t *testing.T) {
	laughs, merges := "a0: &a0 [x]\n", "a0: &a0 {x: 1}\n"
	for i := range 60 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
		merges += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	long := "arena:\n  title: &t " + strings.Repeat("x", 50_000) + "\n  peerIds: [" + strings.Repeat("*t, ", 100) + "]"
	for _, text := range []string{laughs, merges, long} {
		assert.Regexp(t, `^app.yaml:\d+: aliases expand out of proportion`, faults(t, file(text))[0])
	}
	assert.Contains(t, faults(t, file("arena: {tree: &t {left: *t}}"))[0], `app.yaml:1: the alias "t" is inside its own anchor`)
	assert.Contains(t, faults(t, file("arena: "+strings.Repeat("[", 500_000)))[0], "depth")
}
