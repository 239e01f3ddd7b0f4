package ebitenhost

import (
	"context"
	"errors"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
)

// Options are the options of [Run] and [RunGame]. Every field may be left unset.
type Options struct {
	// Canvas is what render callbacks draw on. Unset, they cannot draw.
	Canvas *Canvas
	// NoAudio leaves the cues plugin's sink as it is.
	NoAudio bool
	// Engine is passed to ebiten.RunGameWithOptions.
	Engine *ebiten.RunGameOptions
}

// Run starts the app, runs it in Ebitengine's window until ctx ends, it quits or
// the window is closed, and stops it. Each of those is clean and gives nil. The
// canvas has the window's size in device pixels. Owner only.
func Run(ctx context.Context, a *tactus.App, options Options) error {
	ebiten.SetTPS(ebiten.SyncWithFPS) // the loop alone decides the rate
	return run(ctx, a, nil, options)
}

// RunGame is [Run] for an existing game, in place of ebiten.RunGame.
//
// Ebitengine calls the game's Update at its TPS as before, but in a pause only
// if the window is being closed. An error from it ends the run and is returned;
// ebiten.Termination gives nil. The game's Draw runs first in each frame's render
// phase, and its Layout sizes the canvas. LayoutF and DrawFinalScreen work too.
//
// The game keeps the loop at its full rate. To let it idle, or sleep under
// the time plugin's SleepWhenIdle, give the game a method AtRest() bool, which
// reports that nothing will change until the next input. Owner only.
func RunGame(ctx context.Context, a *tactus.App, game ebiten.Game, options Options) error {
	if game == nil {
		return errors.New("tactus: RunGame with a nil game; pass one, or call Run")
	}
	return run(ctx, a, game, options)
}

func run(ctx context.Context, a *tactus.App, game ebiten.Game, options Options) error {
	if a == nil {
		return errors.New("tactus: cannot run a nil app on Ebitengine; pass the result of tactus.New")
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	return a.RunWith(ctx, func(context.Context) error {
		h, err := newHost(a, game, options)
		if err != nil {
			return err
		}
		defer h.close()
		watching.Go(func() {
			<-a.Done()                          // which the end of ctx closes too
			ebiten.SetRunnableOnUnfocused(true) // or the Update that ends the run may never come
			wakeEngine()
		})
		if drawer, ok := game.(ebiten.FinalScreenDrawer); ok {
			return ebiten.RunGameWithOptions(hostWithFinalScreen{h, drawer}, options.Engine)
		}
		return ebiten.RunGameWithOptions(h, options.Engine)
	})
}

// hostWithFinalScreen is a type of its own, because a game that has the method
// loses Ebitengine's scaling filter.
type hostWithFinalScreen struct {
	*host
	ebiten.FinalScreenDrawer
}
