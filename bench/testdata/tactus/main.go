// Command tactus is the same loop with tactus, for the size benchmark.
package main

import (
	"context"
	"fmt"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	a, err := tactus.New(app.Config{})
	if err == nil {
		a.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) { fmt.Println(f.Uptime) })
		err = a.Run(context.Background())
	}
	fmt.Println(err)
}
