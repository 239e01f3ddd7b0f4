package input

import "time"

const (
	// velocityWindow is how far back a velocity looks, and so how long a pointer
	// rests before it has none.
	velocityWindow = 100 * time.Millisecond
	trackLength    = 32
	// trackStep thins out the reports of a fast mouse, so that a track spans the window.
	trackStep = 4 * time.Millisecond
)

// track is the latest places of a contact, in a ring. Its times are the events' own.
type track struct {
	points [trackLength]trackPoint
	newest int
	count  int
}

type trackPoint struct {
	window Vector
	time   time.Duration
}

// back returns the point that is n before the newest.
func (t *track) back(n int) *trackPoint { return &t.points[(t.newest-n+trackLength)%trackLength] }

// note adds a place, unless the contact was there already.
func (t *track) note(window Vector, at time.Duration) {
	switch {
	case t.count == 0:
	case at < t.back(0).time: // the host's clock has started again
		t.count = 0
	case window == t.back(0).window:
		return
	case t.count > 1 && t.back(0).time-t.back(1).time < trackStep:
		*t.back(0) = trackPoint{window, at}
		return
	}
	t.newest, t.count = (t.newest+1)%trackLength, min(t.count+1, trackLength)
	*t.back(0) = trackPoint{window, at}
}

// velocity returns the mean velocity over the window that ends now, in window
// pixels a second.
func (t *track) velocity(now time.Duration) Vector {
	last := t.back(0)
	rest := now - last.time
	if t.count < 2 || rest >= velocityWindow {
		return Vector{}
	}
	first := 1 // even if it is older than the window, as with a host that reports rarely
	for first+1 < t.count && now-t.back(first+1).time <= velocityWindow {
		first++
	}
	// A host tells of a release in the report after the last move, so one gap
	// between reports is no rest.
	rest = max(0, rest-(last.time-t.back(1).time))
	took := seconds(last.time - t.back(first).time + rest)
	if took <= 0 {
		return Vector{}
	}
	way := last.window.minus(t.back(first).window)
	return Vector{way.X / took, way.Y / took}
}

// seconds is one division, and so has the same bits on every processor.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

// stopResting takes the velocity from the pointers that no event has moved for a
// window of time, and reports whether any still has one.
func (in *Input) stopResting() (moving bool) {
	ps := &in.pointers
	stop := func(p *Pointer, movedAt time.Duration) {
		if in.uptime-movedAt >= velocityWindow {
			p.Velocity = Vector{}
		}
		moving = moving || p.Velocity != Vector{}
	}
	for i := range ps.contacts {
		stop(&ps.contacts[i].Pointer, ps.contacts[i].movedAt)
	}
	stop(&ps.primary, ps.primaryMovedAt)
	return moving
}
