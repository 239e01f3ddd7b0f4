package seam

import (
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/stacks"
)

// Owner is what other goroutines can see of the one that owns an app. A turn is
// its time from an outermost Enter to the matching Leave.
type Owner struct {
	marks  atomic.Int32 // open enters in the low bits, and holds above them
	onTurn []func()
	onQuit []func()

	// Identifying a goroutine is too slow for every turn, so the next turn does it
	// only when unknown is set.
	unknown   atomic.Bool
	mu        sync.Mutex
	goroutine stacks.Goroutine

	hangLogged atomic.Bool
}

const oneHold = 1 << 24

// Enter marks the app as running user code until the matching Leave, which makes
// Stop refuse. It reports whether no such code was running already, and no hold is open.
func (o *Owner) Enter() (outermost bool) {
	if len(o.onTurn) > 0 || o.unknown.Load() {
		o.watchTurn()
	}
	return o.marks.Add(1) == 1
}

// Leave ends an Enter or an EnterAlone.
func (o *Owner) Leave() { o.marks.Add(-1) }

// EnterAlone enters only if no turn or hold is open.
func (o *Owner) EnterAlone() bool { return o.marks.CompareAndSwap(0, 1) }

// InTurn reports whether user code is running. It is safe from any goroutine.
func (o *Owner) InTurn() bool { return o.marks.Load()%oneHold != 0 }

// BeginHold makes Stop refuse until EndHold, without beginning a turn.
func (o *Owner) BeginHold() { o.marks.Add(oneHold) }

// EndHold ends a BeginHold.
func (o *Owner) EndHold() { o.marks.Add(-oneHold) }

// OnTurn has fn called as each turn begins. Call it from a constructor.
func (o *Owner) OnTurn(fn func()) { o.onTurn = append(o.onTurn, fn) }

// OnQuit has fn called when an app that has begun to start quits, on the goroutine
// that made it quit. It is for waking whatever waits, so fn must not block. Call it
// from a constructor.
func (o *Owner) OnQuit(fn func()) { o.onQuit = append(o.onQuit, fn) }

// AnnounceQuit calls the functions of OnQuit.
func (o *Owner) AnnounceQuit() {
	for _, fn := range o.onQuit {
		fn()
	}
}

func (o *Owner) watchTurn() {
	if o.InTurn() {
		return
	}
	if o.unknown.Load() {
		o.Identify()
	}
	for _, fn := range o.onTurn {
		fn()
	}
}

// Identify notes that the calling goroutine is the owner. It takes microseconds.
func (o *Owner) Identify() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.goroutine.SetCurrent()
	o.unknown.Store(false)
	o.hangLogged.Store(false)
}

// Forget has the next turn identify the owner, which may be another goroutine by then.
func (o *Owner) Forget() { o.unknown.Store(true) }

// Goroutine returns the owner as it was last identified.
func (o *Owner) Goroutine() stacks.Goroutine {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.goroutine
}

// IsCaller reports whether the calling goroutine is the owner, as that was last
// identified. It takes microseconds.
func (o *Owner) IsCaller() bool {
	var caller stacks.Goroutine
	caller.SetCurrent()
	return caller.Is(o.Goroutine())
}

// NoteHang reports whether this is the first word of a hang in the present turn.
func (o *Owner) NoteHang() (first bool) { return !o.hangLogged.Swap(true) }
