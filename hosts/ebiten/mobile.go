package ebitenhost

import (
	"cmp"
	"context"
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
)

// NewGame returns the app as a game for a caller that runs Ebitengine itself, as
// mobile.SetGame does on a phone. With a nil game it behaves as [Run], and otherwise as
// [RunGame]; Options.Engine is not used.
//
// The app starts with Ebitengine's first frame. Once it has quit, ctx has ended or the
// game's Update has failed, the app is stopped, and Update returns the error or
// ebiten.Termination. A phone ends its apps without notice, so save when the pause
// reason lifecycle.Background comes. Owner only.
func NewGame(ctx context.Context, a *tactus.App, game ebiten.Game, options Options) ebiten.Game {
	e := &embedded{ended: make(chan error), stopped: make(chan struct{})}
	e.run = func(drive func(*host) error) error { return run(ctx, a, game, options, drive) }
	return withFinalScreen(e, game)
}

// embedded turns run inside out: a goroutine waits in it while Ebitengine drives the host.
type embedded struct {
	run     func(drive func(*host) error) error // nil once it has been called
	host    *host                               // nil unless the app is running
	ended   chan error                          // tells run what ended the game
	stopped chan struct{}                       // closed when run has returned err
	err     error
}

func (e *embedded) start() {
	run, started := e.run, make(chan *host)
	e.run = nil
	go func() {
		defer close(e.stopped)
		e.err = run(func(h *host) error {
			started <- h
			return <-e.ended
		})
	}()
	select {
	case e.host = <-started:
	case <-e.stopped:
	}
}

// Layout is never called, since there is a LayoutF.
func (*embedded) Layout(width, height int) (int, int) { return width, height }

func (e *embedded) LayoutF(width, height float64) (float64, float64) {
	if e.run != nil {
		e.start()
	}
	if e.host == nil {
		return width, height
	}
	return e.host.LayoutF(width, height)
}

func (e *embedded) Update() error {
	if e.host != nil {
		err := e.host.Update()
		if err == nil {
			return nil
		}
		if errors.Is(err, ebiten.Termination) {
			err = nil
		}
		e.host = nil
		e.ended <- err
		<-e.stopped
	}
	return cmp.Or(e.err, ebiten.Termination)
}

func (e *embedded) Draw(screen *ebiten.Image) {
	if e.host != nil {
		e.host.Draw(screen)
	}
}
