package hostkit

import (
	"sync"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
)

// HasQuit reports whether the app has quit, after which its host returns. Quit also
// wakes the host, so it is enough to ask at each tick. Safe from any goroutine.
func HasQuit(a *tactus.App) bool {
	select {
	case <-a.Done():
		return true
	default:
		return false
	}
}

// Visibility tracks whether a host's window can be seen.
type Visibility struct {
	lifecycle *lifecycle.Lifecycle
	runHidden bool
	needs     *seam.Preferences

	mu     sync.Mutex
	hidden bool
}

// NewVisibility starts with a window that is shown. While it is hidden the app has
// the pause reason [lifecycle.Background], unless runHidden is set, which a host takes
// from its option RunHidden, or it was hidden during a netplay match. Safe from any goroutine.
func NewVisibility(a *tactus.App, runHidden bool) *Visibility {
	return &Visibility{lifecycle: a.Lifecycle, runHidden: runHidden, needs: seam.Of(a.App).Preferences}
}

// SetHidden tells of the window's state, and does nothing if that has not changed.
// Safe from any goroutine.
func (v *Visibility) SetHidden(hidden bool) {
	v.mu.Lock()
	changed := hidden != v.hidden
	v.hidden = hidden
	v.mu.Unlock()
	switch {
	case !changed || v.runHidden || hidden && v.needs.RunHidden.Load():
	case hidden:
		v.lifecycle.Push(lifecycle.Background)
	default:
		v.lifecycle.Pop(lifecycle.Background)
	}
}

// Hidden returns what SetHidden was told last. A hidden window gets no refreshes, so its
// host ticks on wakes and deadlines instead. Safe from any goroutine.
func (v *Visibility) Hidden() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.hidden
}
