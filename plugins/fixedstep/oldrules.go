package fixedstep

import "github.com/tactus/tactus/internal/seam"

// followOldRules is for the recordings before version 3. There, a step that set
// the time scale to 0 did not end its batch.
func (w *World) followOldRules() { w.steppers.old = seam.Of(w.ctx).Playback.Before(3) }
