//go:build !js

package ebitenhost

import (
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// watchHidden tells set whether a phone's app is in the background. Ebitengine shows
// that only as a loss of the focus, and calls nothing, so it is polled.
func watchHidden(set func(hidden bool)) (stop func()) {
	const interval = 250 * time.Millisecond
	var watching sync.WaitGroup
	stopped := make(chan struct{})
	watching.Go(func() {
		for ticks, was := time.Tick(interval), false; ; {
			select {
			case <-stopped:
				return
			case <-ticks:
			}
			if hidden := !ebiten.IsFocused(); hidden != was {
				was = hidden
				set(hidden)
			}
		}
	})
	return func() {
		close(stopped)
		watching.Wait()
	}
}
