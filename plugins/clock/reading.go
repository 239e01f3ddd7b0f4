package clockplugin

import "time"

// reading is a Now that is kept for one frame, or one tick between frames.
type reading struct {
	at    time.Time
	taken bool
	in    instant
}

// instant is where the loop stands. Uptime is 0 until the first frame, so until
// then ticks tells one tick from the next.
type instant struct {
	frame, ticks uint64
	uptime       time.Duration
}

// FrameTime returns one reading of Now per frame, taken at first use, so that
// all rules in a frame agree on the time. Between frames there is one per tick.
// Owner only.
func (k *Clock) FrameTime() time.Time {
	now := instant{frame: k.loop.Frame().Number, uptime: k.loop.Uptime()}
	if now.frame == 0 {
		now.ticks = k.loop.Ticks()
	}
	if r := &k.reading; !r.taken || r.in != now {
		*r = reading{at: k.Now(), taken: true, in: now}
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
