package timeplugin

import "time"

// vsyncCheck notices that a host's ticks are not refreshes, because its swap does
// not wait. Such a host ticks as fast as it can draw, which wastes a core, and the
// rate that is read from its ticks belongs to no display.
//
// Refreshes stay on a grid, however much each stamp wobbles. Ticks that run free
// drift across any grid, and so are far from it half of the time.
type vsyncCheck struct {
	offset time.Duration // of the last tick from the grid
	doubt  time.Duration // grows while more than a quarter of the ticks are off it
}

const (
	// gridTicks is how slowly the grid follows the ticks, since the refresh rate is
	// known only to a few parts in a thousand.
	gridTicks = 16
	// maxDoubt is reached by 2 s of ticks with no grid at all. Learning a real
	// display takes less.
	maxDoubt = 6 * time.Second
)

// fails takes the gap between two ticks, the time between refreshes or 0 if that is
// unknown, and the time between frames. Ticks that come no faster than frames are
// wanted do no harm, so a stall or a heavy load never counts against a display.
func (c *vsyncCheck) fails(gap, refresh, interval time.Duration) bool {
	offGrid := true
	if refresh > 0 {
		c.offset += gap - c.offset/gridTicks
		c.offset -= c.offset.Round(refresh)
		offGrid = c.offset.Abs() > refresh/4
	}
	if offGrid && gap < interval*3/4 {
		c.doubt += 3 * gap
	} else {
		c.doubt = max(0, c.doubt-gap)
	}
	return c.doubt >= maxDoubt
}

// VSync reports whether ticks count as the display's refreshes. While they do not,
// a host waits for the time that Tick returned. Owner only.
func (d *Driver) VSync() bool { return d.host.VSync }

// SetVSync corrects [Host.VSync], as when the user turns vsync off. It also has
// [Host.CheckVSync] start again. Owner only.
func (d *Driver) SetVSync(on bool) {
	d.check = vsyncCheck{}
	if on == d.host.VSync || d.isDetached() {
		return
	}
	l := d.loop
	d.host.VSync, d.pacer.vsync, d.smoother = on, on, smoother{}
	l.rate.useDisplay(l.time.host, d.host, l.time.begun)
}

// checkVSync is for a tick that follows another with no pause or sleep between.
func (d *Driver) checkVSync() {
	rate := &d.loop.rate
	if d.host.CheckVSync && d.host.VSync && d.check.fails(d.gap, rate.display.refresh(0), rate.cadence(d.planned).interval()) {
		d.SetVSync(false)
	}
}
