package tactus_test

import (
	"context"
	"fmt"

	"github.com/tactus/tactus"
)

// A whole program: it runs three frames at 60 fps, and would end on Ctrl-C too.
func Example() {
	tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
		a.Time.OnFrame(tactus.Render, func(f tactus.Frame) {
			fmt.Println("frame", f.Number)
			if f.Number == 3 {
				a.Quit()
			}
		})
		return a.Run(ctx)
	})
	// Output:
	// frame 1
	// frame 2
	// frame 3
}
