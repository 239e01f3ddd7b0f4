package schedule

import (
	"slices"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// oldRules is set while a recording from before version 3 plays. There, the
// scheduler's own timers ran in the order added and made no chains. Local timers
// and cycles came after them by deadline, first on game time and then on real time.
// A chain inherited any lateness, a rate changed as of the frame, a RealTime scope
// followed the uptime, and an effect's expiry came before all its beats. Timers that
// were overdue at a change of rate all counted as due at that change.
type oldRules bool

func oldMoment(src *source, it *item, ago int64) int64 {
	const group = 1 << 60
	switch {
	case Kind(it.kind) == kindExpiry:
		return -4 * group
	case !it.isLocal:
		return -3 * group
	case src.on == Game:
		return -group - min(ago, group)
	default:
		return -min(ago, group-1)
	}
}

func (old oldRules) runsAmongTimers(it *item) bool { return bool(old) && it.isLocal }

func (old oldRules) breaksChain(p *pass, isLocal bool) bool {
	return bool(old) && (p.owner == nil || !isLocal)
}

// oldPass is what the old rules need to know of the running pass.
type oldPass struct {
	cycles     []uint64 // the ids of the local ones that have run
	inRealTime bool     // the turn of the local items on game time is over
}

func (o *oldPass) noteRun(it *item) {
	if it.isLocal && it.repeat != nil {
		o.cycles = append(o.cycles, it.id)
	}
	o.inRealTime = it.isLocal && it.owner.source.on == Real
}

// joinsAfterRerate reports whether any callback of a pass can bring a local item into that
// pass by a change of rate. It could, until the turn of the item's source was over.
func (old oldRules) joinsAfterRerate(p *pass, src *source, it *item) bool {
	if !bool(old) || !p.running || it.id > p.newest || slices.Contains(p.old.cycles, it.id) {
		return false
	}
	src.now = p.s.now(src) // which collect has not set if nothing was due
	return src.on != Game || !p.old.inRealTime
}

func (old oldRules) follows(t Timeline) Timeline {
	if old && t == visible {
		return Real
	}
	return t
}

// roundUp is the part of a nanosecond that scaled time is rounded up by. It only makes
// up for a product's error, because a half would break ties at a rate under 1.
func (old oldRules) roundUp() float64 {
	if old {
		return 0.5
	}
	return 1.0 / 64
}

// wallAhead is how far ahead the next tick is, from which a wall wait counted.
func (old oldRules) wallAhead(s *Scheduler) time.Duration {
	if old {
		return seam.Of(s.ctx).Playback.WallAhead
	}
	return 0
}
