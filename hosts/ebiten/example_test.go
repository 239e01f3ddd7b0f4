package ebitenhost_test

import (
	"context"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2/mobile"

	"github.com/tactus/tactus"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
)

func ExampleRun() {
	tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
		var canvas ebitenhost.Canvas
		a.Time.OnFrame(tactus.Render, func(f tactus.Frame) {
			canvas.Begin().Fill(color.Gray{Y: uint8(f.Number)})
		})
		return ebitenhost.Run(ctx, a, ebitenhost.Options{Canvas: &canvas})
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
