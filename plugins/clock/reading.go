package clockplugin

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// reading is a Now that is kept for as long as the loop's present stands.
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
// all rules in a frame agree on the time. Between frames there is one per tick,
// and between a host's ticks it follows the present. Owner only.
func (k *Clock) FrameTime() time.Time {
	now := instant{frame: k.loop.Frame().Number, uptime: seam.Of(k.loop).Now().Real}
	if now.frame == 0 {
		now.ticks = seam.Of(k.loop).Ticks()
	}
	if r := &k.reading; !r.taken || r.in != now {
		*r = reading{at: k.now(), taken: true, in: now}
	}
	return k.reading.at
}

func (k *Clock) pin(t time.Time) {
	k.reading.taken = false
	k.mu.Lock()
	defer k.mu.Unlock()
	k.latest, k.pinned = t, true
}
