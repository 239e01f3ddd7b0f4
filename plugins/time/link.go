package timeplugin

import (
	"sync"
	"sync/atomic"
)

// hostLink lets any goroutine ask the attached host for a tick.
type hostLink struct {
	driver atomic.Pointer[Driver]
	// tickComing is set while the loop is sure to read its flags again without
	// being asked. Others set a flag and then read this; a tick clears this and then
	// reads the flags. One of the two always sees the other, so no wake is lost.
	tickComing atomic.Bool
	mu         sync.Mutex // held during Host.Wake, so that none comes after Detach
}

func (h *hostLink) current() *Driver { return h.driver.Load() }

func (h *hostLink) attach(d *Driver) bool { return h.driver.CompareAndSwap(nil, d) }

func (h *hostLink) detach(d *Driver) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.driver.CompareAndSwap(d, nil) {
		h.tickComing.Store(false)
	}
}

// requestTick asks for a tick, unless one is sure to come.
func (h *hostLink) requestTick() {
	if !h.tickComing.Load() && h.current() != nil {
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
