// Command replay plays a recording of the rover, and prints the final state as
// one line of JSON.
//
//	go run ./examples/rover/replay FILE
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/replay"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) != 1 || args[0] == "-h" || args[0] == "--help" {
		return errors.New("usage: replay FILE\n\nPlays a recording of the rover, and prints the final state as one line of JSON")
	}
	a, result, err := replay.PlayFile(ctx, args[0], rover.Config(nil))
	if err != nil {
		return err
	}
	if result.CutShort {
		fmt.Fprintf(stderr, "the recording was cut short; this is the state after its %d whole frames\n", result.Frames)
	}
	_, err = fmt.Fprintln(stdout, app.Require(a, rover.Game).State().JSON())
	return err
}
