package rover

import (
	"math"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

// oldRules is how the rover differed when it made a recording of an earlier format.
// In a live game it is zero.
type oldRules struct {
	noPointer     bool // a finger or a mouse did nothing
	hiddenButtons bool // pause and mute took a tap even while they were hidden
	noShell       bool // it could neither rewind nor change its keys
}

func oldRulesOf(in *input.Input) oldRules {
	playback := seam.Of(in).Playback
	return oldRules{noPointer: playback.Before(2), hiddenButtons: playback.Before(3), noShell: playback.Before(3)}
}

// oldChecksum is what recordings before version 3 hold in place of the state's hash.
func oldChecksum(s State) uint64 {
	sum := uint64(s.dice)
	for _, v := range [...]float64{float64(s.Steps), float64(s.Score), s.Fuel, s.Position.X, s.Position.Y, s.Facing.X, s.Facing.Y} {
		sum = (sum ^ sum>>32 ^ math.Float64bits(v)) * 0x100000001b3
	}
	return sum
}
