package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
)

var DicePlugin = app.Define("dice", func(c *app.Context) (*rand.Rand, error) {
	r := app.Require(c, replay.Plugin)
	r.Label("version", "1.4.2")
	seed, err := replay.Keep(r, "seed", rand.Uint64()) // in playback, the recorded one
	return rand.New(rand.NewPCG(seed, 0)), err
}, replay.Plugin)

func ExampleKeep() {
	var recording bytes.Buffer
	cfg := app.Config{Plugins: []app.Plugin{DicePlugin}}
	live, err := tactus.New(replay.RecordTo(cfg, &recording))
	must(err)
	must(live.RunWith(context.Background(), func(context.Context) error { return nil }))

	player, err := replay.NewPlayer(&recording)
	must(err)
	fmt.Println("made by version", player.Header().Labels["version"])
	played, err := tactus.New(player.Config(cfg))
	must(err)
	fmt.Println(app.Require(played, DicePlugin).Uint64() == app.Require(live, DicePlugin).Uint64())
	// Output:
	// made by version 1.4.2
	// true
}
