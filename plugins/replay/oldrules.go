package replay

import (
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// countFromNextTick is the rule of version 2, in which a wait that a call set between
// a host's ticks counted from the next tick. It makes that the present of e.
func (p *Player) countFromNextTick(e *entry) {
	playback := p.playback.hooks
	playback.WallAhead = 0
	if p.reader.header.Version != 2 || e.kind != kindTurn || e.turn.Kind != seam.TurnNone || !e.hasHost || len(e.calls) == 0 {
		return
	}
	if tick := p.findNextTick(); tick != nil {
		e.turn.Timing.Ahead = tick.turn.At - e.turn.At
		playback.WallAhead = tick.at.wall.Sub(e.at.wall)
	}
}

// findNextTick reads ahead to the next round of signals, past further calls and a render phase.
func (p *Player) findNextTick() *entry {
	const most = 64
	for i := range most {
		if i == len(p.ahead) {
			p.reader.before = new(entry) // which would be overwritten, and may still be waiting
			if !p.readAhead() {
				return nil
			}
		}
		switch e := p.ahead[i]; {
		case e.kind == kindTurn && e.turn.Kind == seam.TurnSignals:
			return e
		case e.kind != kindTurn && e.kind != kindChecksum:
			return nil
		}
	}
	return nil
}

// sumInRenderPhase is the rule of versions 1 and 2, whose checksums were render callbacks.
func (p *playback) sumInRenderPhase(order int) {
	p.loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { p.sum, p.summed = p.ownSum() }, timeplugin.Named("replay"), timeplugin.Order(order))
}
