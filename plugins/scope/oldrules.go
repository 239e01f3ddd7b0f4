package scope

import "github.com/tactus/tactus/internal/seam"

// deltaHoldsSleep is the rule of the recordings before version 3, in which a
// RealTime scope's Delta held the whole of a sleep or a pause.
func (s *Scope) deltaHoldsSleep() bool { return seam.Of(s.plugin).Playback.Before(3) }
