package budget

import "time"

// slice is how long the calls between two frames run before the host hears its events again.
const slice = time.Millisecond

// Offer is for a host that shows a frame only after its tick, and has an event loop of its
// own. The host calls it after each tick, with the time until the next frame. If work
// fits in that, Offer wakes the host, and the next tick does about a millisecond of it.
// The work then fills the time between frames instead of delaying their pictures. Owner
// only.
func (b *Budget) Offer(spare time.Duration) {
	b.offered = true
	if spare -= b.cfg.Margin; !b.tape.HasReadings() && b.pending > 0 && b.callsLeft > 0 && b.next(spare) != nil {
		b.spareUntil = b.loop.MeasureClock() + spare
		b.between.Raise()
	}
}

func (b *Budget) betweenFrames() {
	if b.tape.HasReadings() {
		b.playCalls()
		return
	}
	start := b.loop.MeasureClock()
	for now := start; now-start < slice && b.callsLeft > 0 && !b.loop.IsPaused(); b.callsLeft-- {
		it := b.next(b.spareUntil - now)
		if it == nil {
			break
		}
		b.record(it)
		now = b.call(it, now)
	}
}
