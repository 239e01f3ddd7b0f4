package game

import "github.com/tactus/tactus/internal/seam"

// oldRules says which rules of earlier releases apply. Each is in force only while a
// recording of format version 1 or 2 plays, which must end in the state that it did.
type oldRules struct{ playback *seam.Playback }

func (o oldRules) savesAreShallow() bool { return o.playback.Before(3) }

func (o oldRules) restoreLeavesLayers() bool { return o.playback.Before(3) }

func (o oldRules) updateCannotRestore() bool { return o.playback.Before(3) }

func (o oldRules) hasNoSeed() bool { return o.playback.Before(3) }
