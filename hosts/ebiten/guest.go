package ebitenhost

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// guest is an existing game inside an app. Its Update stays on Ebitengine's
// clock and not on a stepper, because inpututil, the wheel and typed characters
// are right only if it runs once for each of Ebitengine's own Updates.
type guest struct {
	game    ebiten.Game
	loop    *timeplugin.Loop
	release func() // of the hold on the loop; nil at rest
}

func newGuest(loop *timeplugin.Loop, game ebiten.Game, canvas *Canvas) *guest {
	g := &guest{game: game, loop: loop}
	screen := canvas.Image
	if ebiten.IsScreenClearedEveryFrame() {
		screen = canvas.Begin
	}
	loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { game.Draw(screen()) },
		timeplugin.Named("Game.Draw"), timeplugin.Order(math.MinInt))
	return g
}

func (g *guest) layout(width, height float64) (float64, float64) {
	defer g.loop.Zone("Game.Layout").End()
	if game, ok := g.game.(ebiten.LayoutFer); ok {
		return game.LayoutF(width, height)
	}
	w, h := g.game.Layout(max(1, int(width)), max(1, int(height)))
	return float64(w), float64(h)
}

func (g *guest) update() error {
	if g.loop.IsPaused() && !ebiten.IsWindowBeingClosed() { // which a game may handle, and is told only once
		return nil
	}
	defer g.loop.Zone("Game.Update").End()
	err := g.game.Update()
	game, ok := g.game.(interface{ AtRest() bool })
	switch atRest := ok && game.AtRest(); {
	case !atRest && g.release == nil:
		g.release = g.loop.KeepAwake()
	case atRest && g.release != nil:
		g.release()
		g.release = nil
		g.loop.RequestFrame() // to draw how it came to rest
	}
	return err
}
