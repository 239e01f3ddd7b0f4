package config

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// weather's String panics past its table, as many hand-written ones do.
type weather int

func (w weather) String() string { return [...]string{"clear", "light rain", "null"}[w] }

// rank counts from 1 and has a catch-all word.
type rank uint8

func (r rank) String() string {
	switch r {
	case 1:
		return "Guest"
	case 2:
		return "GameMaster"
	default:
		return "unranked"
	}
}

type room struct {
	Name    string
	Size    int
	OnClose func()
}

type tree struct {
	Leaf  int
	Left  *tree
	Right *tree
}

type limits struct{ MaxRooms int }

// arenaConfig has a field of every sort that a user's config might.
type arenaConfig struct {
	limits
	Title      string
	Open       bool
	Small      int8
	Seed       uint64
	Gravity    float64
	Drag       float32
	Mode       fs.FileMode
	Grace      time.Duration
	TimeoutMs  time.Duration //nolint:staticcheck // users do write such names
	Alarms     []time.Duration
	Opens      time.Time
	Zone       *time.Location
	HomeURL    *url.URL
	Addr       netip.AddrPort
	Level      slog.Level
	Weather    weather
	Rank       rank
	Key        []byte
	PeerIDs    []string
	Size       [2]int
	Rooms      []room
	Scores     map[string]int
	ByWeather  map[weather]room
	Retries    *int
	Lobby      *room
	Tree       *tree
	Renamed    int    `yaml:"alias,omitempty"`
	Secret     string `yaml:"-"`
	OnJoin     func()
	Files      fs.FS
	Logger     *slog.Logger
	unexported int
}

func (c arenaConfig) Validate() error {
	var errs []error
	for i, r := range c.Rooms {
		if r.Size < 0 || r.Name == "" && r.Size == 13 {
			errs = append(errs, app.BadField(fmt.Sprintf("Rooms[%d].Size", i), r.Size, "0 or more"))
		}
	}
	if c.Lobby != nil && c.Lobby.Size < 0 {
		errs = append(errs, app.BadField("Lobby.Size", c.Lobby.Size, "0 or more"))
	}
	return errors.Join(errs...)
}

func holder[C any](name string, defaults func() C) *app.Def[C, C] {
	return app.DefineWith(name, defaults, func(_ *app.Context, cfg C) (C, error) { return cfg, nil })
}

var arena = holder("arena", func() arenaConfig {
	return arenaConfig{Title: "pit", Scores: map[string]int{"default": 1}, PeerIDs: []string{"self"}, unexported: 7}
})

// configs is what the settings came to.
type configs struct {
	time  timeplugin.Config
	arena arenaConfig
}

func load(settings ...app.Setting) (got configs, err error) {
	_, err = app.New(app.Config{
		Plugins: []app.Plugin{timeplugin.Plugin, arena},
		Settings: append(settings,
			timeplugin.Plugin.Configure(func(c *timeplugin.Config) { got.time = *c }),
			arena.Configure(func(c *arenaConfig) { got.arena = *c })),
	})
	return got, err
}

func mustLoad(t require.TestingT, settings ...app.Setting) configs {
	got, err := load(settings...)
	require.NoError(t, err)
	return got
}

// faults returns the lines of the error that the settings must cause.
func faults(t *testing.T, settings ...app.Setting) []string {
	t.Helper()
	_, err := load(settings...)
	require.Error(t, err)
	return strings.Split(strings.TrimPrefix(err.Error(), "tactus: cannot build the app: "), "\n")
}

// file is File for a text in memory, named app.yaml.
func file(text string) app.Setting {
	return app.ConfigureAll(func(sections []*app.Section) error { return decodeFile("app.yaml", []byte(text), sections) })
}

func env(pairs ...string) app.Setting {
	return app.ConfigureAll(func(sections []*app.Section) error { return decodeEnv(pairs, sections) })
}
