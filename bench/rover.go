package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover/cells"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func roverBenchmarks() []benchmark {
	return []benchmark{{"rover", "what rewinding adds to the rover's frame, and going back in its recording", benchRover}}
}

// blank is a surface that costs nothing, which makes all else a larger share of the frame.
type blank struct{}

func (blank) Begin(input.Viewport, color.NRGBA)              {}
func (blank) Rect(_, _ rover.Vec, _ color.NRGBA)             {}
func (blank) Circle(rover.Vec, float64, color.NRGBA)         {}
func (blank) Line(_, _ rover.Vec, _ float64, _ color.NRGBA)  {}
func (blank) Image(image.Image, rover.Vec, float64, float64) {}
func (blank) Text(string, rover.Vec, float64, color.NRGBA)   {}

// roverFrames returns a contender of frames at 60 fps, in which a player turns and starts again.
func roverFrames(a *tactus.App, frames int) contender {
	n := 0
	a.Input.KeyDown(input.ArrowUp)
	return repeat(frames, func() {
		switch n++; n % 40 {
		case 0:
			a.Input.KeyDown(input.ArrowLeft)
			a.Input.KeyDown(input.Space)
		case 15:
			a.Input.KeyUp(input.ArrowLeft)
			a.Input.KeyUp(input.Space)
		}
		a.Time.Step(1000.0 / 60)
	})
}

// raceRewind times the rover's frame with and without its shell, which keeps the history.
func raceRewind(frames int, newSurface func() rover.Surface) (with, without figure) {
	alone := rover.Config(nil)
	alone.Plugins = []app.Plugin{rover.Game}
	alone.Settings = append(alone.Settings[:1], rover.Game.Configure(func(c *game.Config[rover.Surface]) { c.Surface = newSurface() }))
	var contenders []contender
	for _, cfg := range []app.Config{rover.Config(newSurface()), alone} {
		a, stop := start(cfg)
		defer stop()
		check(a.Input.Resize(80*terminal.CellWidth, 24*terminal.CellHeight, 1))
		contenders = append(contenders, roverFrames(a, frames))
	}
	r := race(201, contenders...)
	return r[0], r[1]
}

func benchRover(t *table) {
	with, without := raceRewind(40, func() rover.Surface { return new(cells.Surface) })
	t.within("the rover's frame with rewind", with, "without it", without, 1.05)
	with, without = raceRewind(240, func() rover.Surface { return blank{} })
	t.within("the same, drawing nothing", with, "without it", without, 0)
	t.note("A frame is two steps and a picture of 80 by 24 terminal cells, which is not sent to a terminal.")

	var file bytes.Buffer
	live, stop := start(replay.RecordTo(rover.Config(nil), &file))
	roverFrames(live, 60*600)()
	stop()
	cfg, viewer, err := rover.Watch(rover.Config(blank{}), bytes.NewReader(file.Bytes()))
	check(err)
	watching, stop := start(cfg)
	defer stop()
	driver, err := watching.Time.Attach(timeplugin.Host{Wake: func() {}})
	check(err)
	defer driver.Detach()
	began := time.Now()
	for viewer.Seek(viewer.Status().Frames); viewer.Status().Frame < viewer.Status().Frames; check(viewer.Status().Err) {
		driver.Tick(time.Now())
	}
	t.plain("first seeking to the end of 10 minutes", nanos(float64(time.Since(began))))
	var worst time.Duration
	for range 600 { // each from another distance to its snapshot
		began = time.Now()
		viewer.StepBy(-1)
		driver.Tick(began)
		worst = max(worst, time.Since(began))
	}
	if status := viewer.Status(); status.Frame != status.Frames-600 {
		check(fmt.Errorf("600 steps back from frame %d led to frame %d", status.Frames, status.Frame))
	}
	t.atMost("going back one frame there, worst of 600", nanos(float64(worst)), nanos(1e9/60))
}
