package timeplugin

import (
	"math"
	"time"

	"github.com/tactus/tactus/adaptive"
)

// display is what rate control knows about the host's display.
type display struct {
	hz        float64             // 0 if unknown
	estimator *adaptive.Estimator // nil unless hz is learned from the ticks
	crawled   time.Duration       // for how long ticks have been slower than any display
	panel     panel
	host      Host
}

const (
	// A gap over slowestRefresh is the load's doing, whatever the display.
	slowestRefresh = time.Second / 23
	// After maxCrawl of such gaps no estimate is to be expected. Each counts for
	// at most a quarter of it, so that a hitch at the start is not enough.
	maxCrawl = 800 * time.Millisecond
)

func (d *display) isLearned() bool { return d.estimator != nil }

// isPending reports that the refresh rate is still being learned, so the rate is
// not lowered yet.
func (d *display) isPending() bool { return d.isLearned() && d.hz == 0 && d.crawled < maxCrawl }

// refresh returns the time between two refreshes, or guess if that is unknown.
func (d *display) refresh(guess time.Duration) time.Duration {
	if d.hz == 0 {
		return guess
	}
	return time.Duration(float64(time.Second) / d.hz)
}

// evenRate returns the cap for an app that has set none. At 60 fps on a 144 Hz
// display frames would last two refreshes and three by turns, which judders.
func (d *display) evenRate() float64 {
	switch divisor := math.Floor(d.hz / (0.99 * defaultFPS)); {
	case !d.host.VSync || divisor == 0:
		return defaultFPS
	case d.host.EveryRefresh:
		return d.hz
	default:
		return d.hz / divisor
	}
}

// isFreeToFollowTicks reports that nothing but the default cap holds the rate down,
// on a display whose rate is still being learned.
func (r *rateControl) isFreeToFollowTicks() bool {
	return r.capUnset && r.display.isPending() && r.current.FPS == r.maxFPS
}

// useDisplay takes the display that a host describes.
func (r *rateControl) useDisplay(now time.Duration, host Host, framesBegun bool) {
	d := &r.display
	d.estimator, d.crawled, d.host = nil, 0, host
	if host.VSync && host.DisplayHz == 0 {
		d.estimator = new(adaptive.Estimator)
	}
	if !host.VSync || !d.panel.followsAnnounced(host.DisplayHz, d.hz) {
		r.setDisplayHz(now, host.DisplayHz, framesBegun)
	}
}

// learnDisplay takes the gap between two ticks with no pause or sleep between
// them, and the work that the first one did.
func (r *rateControl) learnDisplay(now, gap, work time.Duration, framesBegun bool) {
	d := &r.display
	d.panel.sinceAsked += gap
	if !d.isLearned() && d.panel.slowedTo == 0 {
		return
	}
	if gpu := r.gpu.recent(now); gpu > d.refresh(0) {
		work = max(work, gpu) // a busy GPU holds ticks back just as work does
	}
	if d.isPending() {
		if d.crawled += min(gap, maxCrawl/4); gap <= slowestRefresh {
			d.crawled = 0
		}
	}
	if d.isLearned() && d.estimator.Observe(gap, work) && !d.panel.followsLearned(d.estimator.Hz(), d.hz) {
		r.setDisplayHz(now, d.estimator.Hz(), framesBegun)
	}
	if d.panel.isStuck(gap, work, r.current.FPS) {
		r.setDisplayHz(now, d.panel.slowedTo, framesBegun)
	}
}

// setDisplayHz emits no change for the display that the app starts on, nor for a
// finer estimate of the same display.
func (r *rateControl) setDisplayHz(now time.Duration, hz float64, framesBegun bool) {
	r.display.hz, r.display.panel.slowedTo, r.display.panel.lagging = hz, 0, false
	r.ctx.Report("display", r.governor.SetDisplay(now, hz))
	if r.capUnset {
		r.maxFPS = r.display.evenRate()
		r.ctx.Report("display", r.governor.SetMaxFPS(now, r.maxFPS))
	}
	rate := r.choose()
	r.adopt(rate, adaptive.Decision{Reason: adaptive.ReasonDisplay}, framesBegun && !sameRate(rate.FPS, r.current.FPS))
}

// rateChanged takes a new rate before the host hears of it. unexplained says that
// frames were late with time to spare, as they are when a display slows down.
func (d *display) rateChanged(fps float64, unexplained bool) {
	d.panel.ask(fps, unexplained)
	if unexplained && d.isLearned() {
		d.estimator.Suspect(fps)
	}
}

func sameRate(a, b float64) bool { return math.Abs(a-b) <= 0.01*b }
