package lifecycle

import "github.com/tactus/tactus/internal/seam"

// loopPauseIsNoReason is the rule of the recordings before version 3, in which
// listeners did not hear of Loop.Pause, and any resume ended any pause.
func (l *Lifecycle) loopPauseIsNoReason() bool { return seam.Of(l.ctx).Playback.Before(3) }
