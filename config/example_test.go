package config_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
)

type LobbyConfig struct {
	MaxPlayers int
	Patience   time.Duration
	Rooms      []string
}

type Lobby struct{ LobbyConfig }

var LobbyPlugin = app.DefineWith("lobby",
	func() LobbyConfig { return LobbyConfig{MaxPlayers: 8, Patience: time.Minute} },
	func(_ *app.Context, cfg LobbyConfig) (*Lobby, error) { return &Lobby{cfg}, nil })

func ExampleFile() {
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{LobbyPlugin},
		Settings: []app.Setting{config.File("testdata/server.yaml"), config.Env()},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Time.Rate().FPS, app.Require(a, LobbyPlugin).LobbyConfig)
	// Output: 120 {16 1m0s [hall cellar]}
}

func ExampleFile_faults() {
	_, err := tactus.New(app.Config{Settings: []app.Setting{config.File("testdata/mistakes.yaml")}})
	fmt.Println(err)
	// Output:
	// tactus: cannot build the app: testdata/mistakes.yaml:3: time.maxDelta is "50"; it must be a duration with a unit, such as 50ms, 2s or 1m30s
	// testdata/mistakes.yaml:4: time.pacing is "spinn"; it must be precise, spin or portable (did you mean spin?)
	// testdata/mistakes.yaml:2: plugin "time": config: MaxFPS is 5000; it must be from 1 to 1000
}

func ExampleEnv() {
	os.Setenv("TACTUS_TIME_MAX_FPS", "144")
	defer os.Unsetenv("TACTUS_TIME_MAX_FPS")

	a, err := tactus.New(app.Config{Settings: []app.Setting{config.Env()}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(a.Time.Rate().FPS)
	// Output: 144
}

func ExamplePrint() {
	_, err := app.New(app.Config{
		Plugins: []app.Plugin{LobbyPlugin},
		Settings: []app.Setting{
			LobbyPlugin.Configure(func(c *LobbyConfig) { c.Rooms = []string{"hall", "no"} }),
			config.Print(os.Stdout),
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// lobby:
	//   maxPlayers: 8
	//   patience: 1m0s
	//   rooms: [hall, "no"]
}
