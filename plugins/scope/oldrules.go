package scope

import (
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// deltaHoldsSleep is the rule of the recordings before version 3, in which a
// RealTime scope's Delta held the whole of a sleep or a pause.
func (s *Scope) deltaHoldsSleep() bool { return seam.Of(s.plugin).Playback.Before(3) }

// beforeSteps puts animations ahead of the fixed steps. In the recordings before
// version 3, the two ran in the order of their plugins.
func (t *tree) beforeSteps() timeplugin.Option {
	if seam.Of(t.plugin).Playback.Before(3) {
		return timeplugin.RunBefore()
	}
	return timeplugin.RunBefore("fixedstep")
}
