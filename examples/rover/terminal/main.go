// Command terminal plays the rover in a terminal, until q is pressed. It prints
// the final state as one line of JSON.
//
//	go run ./examples/rover/terminal [-record FILE]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	record := flag.String("record", "", "record the run to `FILE`, for examples/rover/replay")
	flag.Parse()
	log.SetFlags(0)

	var s surface
	a, err := tactus.New(replay.Record(rover.Config(&s), *record))
	if err != nil {
		log.Fatal(err)
	}
	a.Time.OnFrame(timeplugin.Render, s.show)
	options := terminal.Options{Canvas: &s.canvas, Holds: holds, QuitKeys: []input.Key{input.KeyQ}}
	if err := terminal.Run(context.Background(), a, options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(app.Require(a, rover.Game).State().JSON())
}
