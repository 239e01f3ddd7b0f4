package ebitenhost

import (
	"sync"
	"syscall/js"
	"time"
)

// hiddenTick is how often a hidden page is ticked, for its posts and signals.
const hiddenTick = 250 * time.Millisecond

// watchPage pauses the app while its page is hidden, and ticks it meanwhile. The
// browser stops Ebitengine's loop then, without a word.
func (h *host) watchPage() (stop func()) {
	document := js.Global().Get("document")
	changed, stopped := make(chan struct{}, 1), make(chan struct{})
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case changed <- struct{}{}:
		default:
		}
		return nil
	})
	document.Call("addEventListener", "visibilitychange", listener)

	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			var due <-chan time.Time
			hidden := document.Get("hidden").Bool()
			h.setHidden(hidden)
			if hidden {
				h.owner.Lock()
				h.driver.Tick(time.Now())
				h.owner.Unlock()
				due = time.After(hiddenTick)
			}
			select {
			case <-changed:
			case <-due:
			case <-stopped:
				return
			}
		}
	})
	return func() {
		document.Call("removeEventListener", "visibilitychange", listener)
		listener.Release()
		close(stopped)
		watching.Wait()
	}
}
