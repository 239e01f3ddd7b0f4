package timeplugin

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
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
	// Smooth is for a VSync host whose stamps wobble, as time.Now after a swap does,
	// or are rounded. Once the refresh rate is known, stamps are snapped to whole
	// refreshes and the difference is paid back slowly. Deltas are then even, and no
	// time is gained or lost. A missed refresh still shows in full, at once, and stamps
	// that lie on no grid, as on a variable-refresh display, are left alone.
	Smooth bool
	// EveryRefresh is for a VSync host whose programs are used to a frame on every
	// refresh. They get that unless Config.MaxFPS is set.
	EveryRefresh bool
	// CheckVSync is for a VSync host whose swap may not really wait, as on a virtual
	// display. If ticks keep coming sooner than frames are wanted, and on no
	// display's grid, the driver turns VSync off. The host asks [Driver.VSync].
	CheckVSync bool
	// Presents says that a frame reaches the screen only after the tick has returned.
	// Budgeted work then takes only a part of the frame's spare time. VSync implies it.
	Presents bool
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
	d := &Driver{loop: l, host: host, pacer: pacer{vsync: host.VSync, afterBreak: true}}
	if !l.mail.link.attach(d) {
		return nil, errors.New("tactus: the loop has a driver already; there is one at a time, so Detach it or let Run return first")
	}
	if d.showing = l.openShow(); d.showing {
		return d, nil
	}
	l.demand.woken.Store(true)
	l.frames.why.wakes.add(caller{name: "start"})
	l.rate.useDisplay(l.time.host, host, l.time.begun)
	return d, nil
}

func checkDisplayHz(hz float64) error {
	if hz != 0 && !nanos.ValidRate(hz) {
		return fmt.Errorf("tactus: the display's rate is %v; it must be 0 (unknown), or %s", hz, nanos.RateRange)
	}
	return nil
}

// IsRunning reports whether a driver is attached. Safe from any goroutine.
func (l *Loop) IsRunning() bool {
	if l.playback.Playing.Load() {
		return l.playback.HadHost.Load()
	}
	return l.mail.link.current() != nil
}
