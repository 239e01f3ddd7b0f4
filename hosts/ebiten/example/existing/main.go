// Command existing adds tactus to a plain Ebitengine game: a ball that springs to
// each click. It ends cleanly on Ctrl-C, and uses no CPU while the ball is still.
//
//	go -C hosts/ebiten run ./example/existing
package main

import (
	"context"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
)

type game struct {
	x, y     float64
	scope    *scope.Scope
	animator *anim.Animator
}

func (*game) Layout(int, int) (int, int) { return 640, 480 }

func (g *game) Update() error {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		x, y := ebiten.CursorPosition()
		g.animator.Play(g.scope, anim.Parallel(anim.SpringTo(&g.x, float64(x)), anim.SpringTo(&g.y, float64(y))))
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	vector.FillCircle(screen, float32(g.x), float32(g.y), 24, color.NRGBA{0x3f, 0xe0, 0xe8, 0xff}, true)
}

// AtRest is always true, as only the springs move, and they keep the loop awake.
func (*game) AtRest() bool { return true }

func main() {
	ebiten.SetWindowTitle("Click anywhere")
	cfg := tactus.Config{Plugins: []app.Plugin{scope.Plugin, anim.Plugin}, Settings: []app.Setting{tactus.OnDemand()}}
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
		g := &game{x: 320, y: 240, scope: app.Require(a, scope.Plugin), animator: app.Require(a, anim.Plugin)}
		return ebitenhost.RunGame(ctx, a, g, ebitenhost.Options{}) // was ebiten.RunGame(g)
	})
}
