//go:build unix

package main

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/fixedstep"
)

const hz = 60

// countSteps has both clocks follow the very same swaps: Ebitengine's own calls
// the game's Update, and the loop drives a stepper.
func countSteps(span time.Duration) error {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{fixedstep.Plugin}})
	if err != nil {
		return err
	}
	g := &countingGame{start: time.Now()}
	if _, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: hz, Step: func(fixedstep.Step) { g.ours.steps++ }}); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), warmUp+span)
	defer cancel()
	ebiten.SetWindowSize(g.Layout(0, 0))
	if err := ebitenhost.RunGame(ctx, a, g, ebitenhost.Options{}); err != nil {
		return err
	}
	_, err = fmt.Println(g.frames, g.ours.uneven, g.theirs.uneven)
	return err
}

type countingGame struct {
	start        time.Time
	frames       int
	ours, theirs counter
}

type counter struct{ steps, uneven int }

func (c *counter) endFrame() {
	if c.steps != 1 {
		c.uneven++
	}
	c.steps = 0
}

func (*countingGame) Layout(int, int) (int, int) { return 320, 240 }

func (g *countingGame) Update() error {
	g.theirs.steps++
	return nil
}

func (*countingGame) Draw(*ebiten.Image) {}

// DrawFinalScreen comes just before the real swap, which does not wait. It waits
// for the next refresh instead, and the swap's varying length is the jitter.
func (g *countingGame) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, placed ebiten.GeoM) {
	screen.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: placed})
	g.frames++
	g.ours.endFrame()
	g.theirs.endFrame()
	elapsed := time.Since(g.start)
	if elapsed < warmUp {
		*g = countingGame{start: g.start}
	}
	const period = time.Second / hz
	time.Sleep(period - elapsed%period)
}
