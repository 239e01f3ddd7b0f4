package app_test

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tactus/tactus/app"
)

func scratchFile(c *app.Context) (struct{}, error) {
	c.OnStart(func(context.Context) error {
		file, err := os.CreateTemp("", "scratch")
		if err != nil {
			return err
		}
		c.OnStop(func(context.Context) error { return errors.Join(file.Close(), os.Remove(file.Name())) })
		return nil
	})
	return struct{}{}, nil
}

// A start hook adds the stop hook itself, so the file is removed even if the
// context ends while the hook runs.
func ExampleContext_OnStart() {
	a, err := app.New(app.Config{Plugins: []app.Plugin{app.Define("scratch", scratchFile)}})
	if err != nil {
		panic(err)
	}
	fmt.Println(a.RunWith(context.Background(), func(context.Context) error { return nil }))
	// Output: <nil>
}
