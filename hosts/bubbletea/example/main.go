// Example is a log viewer on Bubble Tea and tactus. Its filter searches in the time
// that frames leave over, so typing stays instant. A panel moves on a spring, a toast
// fades, and at rest it uses no CPU.
//
//	go run ./example [-blocking] [-inspect ADDR] [FILE]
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
	"github.com/tactus/tactus/plugins/inspect"
)

func main() {
	blocking := flag.Bool("blocking", false, "search inside Update, as a program without tactus would")
	address := flag.String("inspect", "", "serve the inspector's page at this `address`, such as 127.0.0.1:0")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: example [-blocking] [-inspect ADDR] [FILE]\n\nShows a log of up to %d MiB and %s lines, or else generates one.\n\n", maxBytes>>20, commas(maxLines))
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	cfg := bubbletea.AppConfig(anim.Plugin, budget.Plugin)
	if *address != "" {
		cfg.Plugins = append(cfg.Plugins, inspect.Plugin)
		cfg.Settings = append(cfg.Settings, inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = *address }))
	}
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
