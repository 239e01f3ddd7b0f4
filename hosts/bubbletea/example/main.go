// Example is a log viewer on Bubble Tea and tactus. Its filter searches in the time
// that frames leave over, so typing stays instant. A panel moves on a spring, a toast
// fades, and at rest it uses no CPU.
//
//	go run ./example [-blocking] [FILE]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
)

func main() {
	blocking := flag.Bool("blocking", false, "search inside Update, as a program without tactus would")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: example [-blocking] [FILE]\n\nShows a log of up to %d MiB and %s lines, or else generates one.\n\n", maxBytes>>20, commas(maxLines))
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	cfg := bubbletea.AppConfig(anim.Plugin, budget.Plugin)
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
		log, err := load(flag.Arg(0))
		if err != nil {
			return errors.New(printable(err.Error())) // it may quote a file's name
		}
		if !term.IsTerminal(os.Stdout.Fd()) {
			return errors.New("the output is not a terminal; run the viewer in one, as with ssh -t or docker run -it")
		}
		if _, err = bubbletea.Run(ctx, a, newViewer(a, log, *blocking), bubbletea.Options{}); errors.Is(err, tea.ErrInterrupted) {
			return nil
		}
		return err
	})
}
