package ebitenhost

import (
	"context"
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
)

// Options are the options of [Run], [RunGame] and [NewGame]. Every field may be left unset.
type Options struct {
	// Canvas is what render callbacks draw on. Unset, they cannot draw.
	Canvas *Canvas
	// NoAudio leaves the cues plugin's sink as it is.
	NoAudio bool
	// RunHidden keeps the frames going while the window is minimised, the page is hidden
	// or a phone's app is in the background; in the last two, without their render
	// phase. Unset, the app has the pause reason lifecycle.Background then.
	RunHidden bool
	// Engine is passed to ebiten.RunGameWithOptions.
	Engine *ebiten.RunGameOptions
}

// Run starts the app, runs it in Ebitengine's window until ctx ends, it quits or
// the window is closed, and stops it. Each of those is clean and gives nil. The
// canvas has its own size, or else the window's in device pixels. Owner only.
func Run(ctx context.Context, a *tactus.App, options Options) error {
	return run(ctx, a, nil, options, func(h *host) error { return options.runEngine(h) })
}

// RunGame is [Run] for an existing game, in place of ebiten.RunGame.
//
// Ebitengine calls the game's Update at its TPS as before, also while the window is
// minimised, but in a pause only if the window is being closed. An error from it ends
// the run and is returned; ebiten.Termination gives nil. The game's Draw runs first in
// each frame's render phase, which is on every refresh unless MaxFPS is set. Its Layout
// sizes the canvas. LayoutF and DrawFinalScreen work too.
//
// The host turns SetScreenClearedEveryFrame off, and clears the canvas for the game if
// that was on before RunGame. It does not see later changes.
//
// The game keeps the loop at its full rate. To let it idle, or sleep under
// the time plugin's SleepWhenIdle, give the game a method AtRest() bool, which
// reports that nothing will change until the next input. Owner only.
func RunGame(ctx context.Context, a *tactus.App, game ebiten.Game, options Options) error {
	if game == nil {
		return errors.New("tactus: RunGame with a nil game; pass one, or call Run")
	}
	return run(ctx, a, game, options, func(h *host) error { return options.runEngine(withFinalScreen(h, game)) })
}

func (o Options) runEngine(game layoutGame) error { return ebiten.RunGameWithOptions(game, o.Engine) }

// run starts the app, hands its host to drive, and stops the app.
func run(ctx context.Context, a *tactus.App, game ebiten.Game, options Options, drive func(*host) error) error {
	if a == nil {
		return errors.New("tactus: cannot run a nil app on Ebitengine; pass the result of tactus.New")
	}
	return a.RunWith(ctx, func(context.Context) error {
		h, err := newHost(a, game, options)
		if err != nil {
			return err
		}
		defer h.close()
		return drive(h)
	})
}

type layoutGame interface {
	ebiten.Game
	ebiten.LayoutFer
}

// withFinalScreen gives outer the DrawFinalScreen of game, if that has one. A game
// that has the method loses Ebitengine's scaling filter, so outer must not always have it.
func withFinalScreen(outer layoutGame, game ebiten.Game) layoutGame {
	if drawer, ok := game.(ebiten.FinalScreenDrawer); ok {
		return struct {
			layoutGame
			ebiten.FinalScreenDrawer
		}{outer, drawer}
	}
	return outer
}
