package replay_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
)

func ExampleWatch() {
	var recording bytes.Buffer
	cfg := app.Config{Plugins: []app.Plugin{ScorePlugin}}
	live, err := tactus.New(replay.RecordTo(cfg, &recording))
	must(err)
	playLive(live)
	file := bytes.NewReader(recording.Bytes())
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	viewer, err := replay.Watch(file)
	must(err)
	a, err := tactus.New(viewer.Config(cfg))
	must(err)
	viewer.OnDraw(func(s replay.Status) { // the place to draw a bar, and s.Err
		if s.Paused {
			fmt.Println("frame", s.Frame, "of", s.Frames)
			cancel()
		}
	})
	must(a.Run(ctx)) // or a host's Run
	// Output: frame 3 of 3
}
