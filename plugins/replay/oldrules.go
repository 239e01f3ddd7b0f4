package replay

import (
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

// countFromNextTick is the rule of version 2, in which a wait that a call set between
// a host's ticks counted from the next tick. It returns e with that as its present.
func (p *Player) countFromNextTick(e *entry) *entry {
	playback := seam.Of(p.playback.ctx).Playback
	playback.WallAhead = 0
	if p.reader.header.Version != 2 || e.kind != kindTurn || e.turn.Kind != seam.TurnNone || !e.hasHost || len(e.calls) == 0 {
		return e
	}
	kept := *e // reading ahead overwrites e
	kept.calls = slices.Clone(e.calls)
	if p.isNext(kindTurn) {
		kept.turn.Timing.Ahead = p.ahead.turn.At - kept.turn.At
		playback.WallAhead = p.ahead.at.wall.Sub(kept.at.wall)
	}
	return &kept
}
