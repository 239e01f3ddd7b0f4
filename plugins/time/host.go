package timeplugin

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/app"
)

// Host describes whatever supplies the ticks.
type Host struct {
	// Wake asks the host for a tick. It is called from any goroutine, and must
	// neither block nor call into the app. It may be nil if the host never rests.
	Wake func()
	// VSync says that, while a frame is wanted, the host ticks on every refresh
	// of the display.
	VSync bool
	// DisplayHz is the display's rate, or 0 where the host does not know it.
	// Under VSync it is then learned from the ticks.
	DisplayHz float64
}

// Attach connects a host to the loop. There is one driver at a time, until
// [Driver.Detach] or Stop. The host should tick once without being asked. Owner
// only, before or after Start.
func (l *Loop) Attach(host Host) (*Driver, error) {
	if l.ctx.State() >= app.Stopping {
		return nil, fmt.Errorf("cannot attach a host: %w", ErrStopped)
	}
	if err := checkDisplayHz(host.DisplayHz); err != nil {
		return nil, err
	}
	d := &Driver{loop: l, host: host, fresh: true}
	if !l.link.attach(d) {
		return nil, errors.New("tactus: the loop has a driver already; there is one at a time, so Detach it or let Run return first")
	}
	l.demand.woken.Store(true)
	l.setDisplay(host.DisplayHz)
	return d, nil
}

func checkDisplayHz(hz float64) error {
	if hz != 0 && !isRate(hz) {
		return fmt.Errorf("tactus: the display's rate is %v; it must be 0 (unknown), or %s", hz, rateRange)
	}
	return nil
}

// IsRunning reports whether a driver is attached. Safe from any goroutine.
func (l *Loop) IsRunning() bool { return l.link.current() != nil }

// hostLink is the way from any goroutine to the attached host.
type hostLink struct {
	mu     sync.Mutex // held during Host.Wake, so that none comes after Detach
	driver atomic.Pointer[Driver]
	// attentive is set while the loop is sure to look at its flags again
	// unasked. Others set a flag and then read this; a tick clears this and then
	// reads the flags. One of the two always sees the other, so no wake is lost.
	attentive atomic.Bool
}

func (h *hostLink) current() *Driver { return h.driver.Load() }

func (h *hostLink) attach(d *Driver) bool { return h.driver.CompareAndSwap(nil, d) }

func (h *hostLink) detach(d *Driver) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.driver.CompareAndSwap(d, nil) {
		h.attentive.Store(false)
	}
}

// nudge asks for a tick, unless one is sure to come.
func (h *hostLink) nudge() {
	if !h.attentive.Load() && h.current() != nil {
		h.wakeHost()
	}
}

func (h *hostLink) wakeHost() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if d := h.current(); d != nil && d.host.Wake != nil {
		d.host.Wake()
	}
}
