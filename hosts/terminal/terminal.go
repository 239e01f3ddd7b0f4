package terminal

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/tactus/tactus"
)

// Run starts the app, runs it in the terminal until ctx ends, it quits or the
// user ends it, and stops it. Each of those is clean and gives nil. The terminal
// is taken after the start hooks and given back before the stop hooks. Wrong
// options are refused before the app starts. The calling goroutine owns the app.
func Run(ctx context.Context, a *tactus.App, options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	if options.Screen == nil {
		// Caught until the app has stopped, because a closing terminal hangs up
		// twice: once through the kernel and once through the shell.
		var stop func()
		ctx, stop = notifyHangup(ctx)
		defer stop()
	}
	return a.RunWith(ctx, func(ctx context.Context) error { return drive(ctx, a, options) })
}

func drive(ctx context.Context, a *tactus.App, options Options) (err error) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	stopSignals := func() {}
	if options.Screen == nil {
		ctx, stopSignals = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stopSignals()
	}

	screen, err := openScreen(options.Screen)
	if err != nil {
		return err
	}
	canvas := cmp.Or(options.Canvas, new(Canvas))
	canvas.connect(screen, a.Time)
	events := newEvents(a, canvas, options)
	defer events.disconnect()
	var polling sync.WaitGroup
	polling.Go(func() { events.poll(ctx, screen, end) })

	// Off the owner, which may be stuck in a frame.
	givenBack := make(chan error, 1)
	context.AfterFunc(ctx, func() {
		a.Quit() // so that a frame that hangs is logged
		canvas.disconnect()
		screen.DisableMouse()
		events.awaitSilence()
		err := screen.close()
		polling.Wait()
		stopSignals()
		givenBack <- err
	})
	defer func() {
		end()
		err = errors.Join(err, <-givenBack)
	}()

	return a.Time.Run(ctx)
}
