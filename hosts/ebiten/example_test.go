package ebitenhost_test

import (
	"context"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2/mobile"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/game"
)

var Dot = game.Define("dot", game.Game[float32, *ebitenhost.Canvas]{
	Width: 320, Height: 240,
	Update: func(x float32, f game.Frame) float32 { return x + 60*float32(f.Delta.Seconds()) },
	Render: func(x float32, _ game.View, canvas *ebitenhost.Canvas) {
		vector.FillCircle(canvas.Begin(), x, 120, 8, color.White, true)
	},
})

func ExampleRun() {
	tactus.Main(tactus.Config{Plugins: []app.Plugin{Dot}}, func(ctx context.Context, a *tactus.App) error {
		canvas := &ebitenhost.Canvas{Width: 320, Height: 240}
		app.Require(a, Dot).SetSurface(canvas)
		return ebitenhost.Run(ctx, a, ebitenhost.Options{Canvas: canvas})
	})
}

// This belongs in an init function of the package that ebitenmobile binds.
func ExampleNewGame() {
	a, err := tactus.New(tactus.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var canvas ebitenhost.Canvas
	a.Time.OnFrame(tactus.Render, func(tactus.Frame) { canvas.Begin().Fill(color.White) })
	mobile.SetGame(ebitenhost.NewGame(context.Background(), a, nil, ebitenhost.Options{Canvas: &canvas}))
}
