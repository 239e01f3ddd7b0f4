package rover

import (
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
