package anim

import "github.com/tactus/tactus/internal/seam"

// oldRules switches on the rules by which recordings of versions 1 and 2 were made.
type oldRules struct{ playback *seam.Playback }

// twinKeepsItsAge: playing the same spring again took the variable from nobody.
func (o oldRules) twinKeepsItsAge() bool { return o.playback.Before(3) }

// playsInAPause: calls, setters and conditions ran in a paused scope.
func (o oldRules) playsInAPause() bool { return o.playback.Before(3) }

// holdsEveryEndlessRepeat: reduced motion also held those that only wait and call.
func (o oldRules) holdsEveryEndlessRepeat() bool { return o.playback.Before(3) }

// makesEveryPass: no pass was skipped, and only an endless repeat had a limit in a frame.
func (o oldRules) makesEveryPass() bool { return o.playback.Before(3) }

const oldMaxEndlessPasses = 10_000
