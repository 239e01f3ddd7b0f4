package main

import (
	"bytes"
	"context"
	"io"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

func replayBenchmarks() []benchmark {
	return []benchmark{{"replay", "recording a frame, and playing an hour", benchReplay}}
}

// summed stands for a game, with a checksum that costs nothing itself.
var summed = app.Define("summed", func(c *app.Context) (struct{}, error) {
	app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return 1 << 63 })
	return struct{}{}, nil
}, replay.Plugin)

// mouseFrames returns a contender of frames in each of which the mouse moves.
func mouseFrames(a *tactus.App, frames int) contender {
	n := 0
	return repeat(frames, func() {
		n++
		check(a.Input.PointerMove(input.Contact{X: float64(n % 1000), Y: 300}))
		a.Time.Step(1000.0 / 60)
	})
}

func benchReplay(t *table) {
	cfg := app.Config{Plugins: []app.Plugin{summed}}
	recorded, stopRecorded := start(replay.RecordTo(cfg, io.Discard))
	defer stopRecorded()
	plain, stopPlain := start(cfg)
	defer stopPlain()
	r := race(101, mouseFrames(recorded, 1000), mouseFrames(plain, 1000), repeat(1000, func() { plain.Clock.Now() }))
	t.atMost("time that recording adds to a frame", nanos(r[0].value-r[1].value), nanos(1000))
	t.plain("of that, reading the trusted clock", r[2])

	var hour bytes.Buffer
	live, stop := start(replay.RecordTo(cfg, &hour))
	mouseFrames(live, 60*3600)()
	stop()
	r = race(5, repeat(1, func() {
		_, _, err := replay.Play(context.Background(), bytes.NewReader(hour.Bytes()), cfg)
		check(err)
	}))
	t.atMost("playing an hour at 60 fps", r[0], nanos(1e9))
	t.plain("the size of that hour", megabytes(float64(hour.Len())))
	t.note("Every frame has a mouse move and a checksum.")
}
