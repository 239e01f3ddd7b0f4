package gio

import "time"

const (
	// frameOverdue is how long after its time a frame event is asked for again.
	frameOverdue = 250 * time.Millisecond
	// A window has stalled once it answers this many requests, over this long, with
	// other events only. One slow frame takes the time, and a flood of wakes makes
	// the count, but neither does both.
	stallEvents, stallSpan = 8, 400 * time.Millisecond
)

// stall notices a hidden window where Gio does not tell of it. On macOS, Wayland,
// Android and iOS, its frame events just stop.
type stall struct {
	hasDrawn bool // before that, the window is still opening
	refusals int
	since    time.Time // the first of them
	stalled  bool
}

func (s *stall) onFrame() { *s = stall{hasDrawn: true} }

// onRefusal is for any other event that comes while a frame event is owed.
func (s *stall) onRefusal(now time.Time) {
	if s.refusals++; s.refusals == 1 {
		s.since = now
	}
	s.stalled = s.stalled || s.hasDrawn && s.refusals >= stallEvents && now.Sub(s.since) >= stallSpan
}
