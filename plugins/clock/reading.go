package clockplugin

import "time"

// reading is a Now that is kept for one frame, or one tick between frames.
type reading struct {
	at     time.Time
	taken  bool
	frame  uint64
	uptime time.Duration
}

// FrameTime returns one reading of Now per frame, taken at first use, so that
// all rules in a frame agree on the time. Between frames there is one per tick.
// Owner only.
func (k *Clock) FrameTime() time.Time {
	frame, uptime := k.loop.Frame().Number, k.loop.Uptime()
	if r := &k.reading; !r.taken || r.frame != frame || r.uptime != uptime {
		*r = reading{at: k.Now(), taken: true, frame: frame, uptime: uptime}
	}
	return k.reading.at
}

// Pin cuts the clock off from its source for good: Now and FrameTime return t
// until the next Pin. It is how a recording is played back. Owner only.
func (k *Clock) Pin(t time.Time) {
	k.reading.taken = false
	k.mu.Lock()
	defer k.mu.Unlock()
	k.latest, k.pinned = t, true
}
