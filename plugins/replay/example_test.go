package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type Score struct {
	Points int
	Gifts  *replay.Channel[int]
}

var ScorePlugin = app.Define("score", func(c *app.Context) (*Score, error) {
	s := new(Score)
	hit := app.Require(c, input.Plugin).Bind("hit", input.Space)
	app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Animate, func(timeplugin.Frame) { s.Points += hit.Presses() })

	r := app.Require(c, replay.Plugin)
	r.AddChecksum(func() uint64 { return uint64(s.Points) })
	s.Gifts = replay.NewChannel(r, "gift", func(points int) { s.Points += points })
	return s, nil
}, timeplugin.Plugin, input.Plugin, replay.Plugin)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// playLive stands for a host and a player.
func playLive(a *tactus.App) {
	must(a.Start(context.Background()))
	a.Time.Step(16)
	a.Input.KeyDown(input.Space)
	a.Time.Step(17)
	must(app.Require(a, ScorePlugin).Gifts.Send(100)) // as if from a server
	a.Time.Step(16)
	must(a.Stop(context.Background()))
}

func Example() {
	dir, err := os.MkdirTemp("", "replay")
	must(err)
	defer os.RemoveAll(dir)
	ctx, path := context.Background(), filepath.Join(dir, "run.replay")

	cfg := app.Config{Plugins: []app.Plugin{ScorePlugin}}
	live, err := tactus.New(replay.Record(cfg, path))
	must(err)
	playLive(live)

	played, result, err := replay.PlayFile(ctx, path, cfg)
	must(err)
	fmt.Println(app.Require(played, ScorePlugin).Points, "points after", result.Frames, "frames")
	// Output: 101 points after 3 frames
}

func ExamplePlayer() {
	var recording bytes.Buffer
	cfg := app.Config{Plugins: []app.Plugin{ScorePlugin}}
	live, err := tactus.New(replay.RecordTo(cfg, &recording))
	must(err)
	playLive(live)

	player, err := replay.NewPlayer(&recording)
	must(err)
	a, err := tactus.New(player.Config(cfg))
	must(err)
	must(a.RunWith(context.Background(), func(context.Context) error {
		for {
			if played, err := player.Step(); !played || err != nil {
				return err
			}
			fmt.Println(a.Time.Snapshot().Elapsed, app.Require(a, ScorePlugin).Points)
		}
	}))
	// Output:
	// 16ms 0
	// 33ms 1
	// 49ms 101
}
