package assets_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/assets"
)

type Level struct{ Enemies int }

func parseLevel(data []byte) (level Level, err error) {
	err = json.Unmarshal(data, &level)
	return level, err
}

func newApp() *tactus.App {
	files := fstest.MapFS{"level.json": {Data: []byte(`{"Enemies": 3}`)}}
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{assets.Plugin},
		Settings: []app.Setting{assets.Plugin.Configure(func(c *assets.Config) { c.FS = files })},
	})
	if err != nil {
		log.Fatal(err)
	}
	return a
}

func ExampleLoader_Load() {
	a := newApp()
	err := a.RunWith(context.Background(), func(ctx context.Context) error {
		var level Level
		var ship image.Image
		err := app.Require(a, assets.Plugin).Load(ctx,
			assets.Decoded("level.json", &level, parseLevel),
			assets.Image("ship.png", &ship),
		)
		fmt.Println(level.Enemies, "enemies")
		return err
	})
	fmt.Println(err)
	// Output:
	// 3 enemies
	// tactus: asset "ship.png": file does not exist
}

func ExampleLoader_LoadInBackground() {
	a := newApp()
	err := a.RunWith(context.Background(), func(ctx context.Context) error {
		var level Level
		loader := app.Require(a, assets.Plugin)
		loader.OnResult(func(r assets.Result) { fmt.Printf("%s: %.0f%%\n", r.Path, 100*r.Progress.Fraction()) })
		loader.LoadInBackground(func(err error) {
			fmt.Println(level.Enemies, "enemies, error", err)
			a.Quit()
		}, assets.Decoded("level.json", &level, parseLevel))
		return a.Time.Run(ctx)
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// level.json: 100%
	// 3 enemies, error <nil>
}
