package rover

import (
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

// ignoresPointer reports whether a recording of format version 1 is playing. The
// rover that made those had no controls for a finger or a mouse.
func ignoresPointer(in *input.Input) bool { return seam.Of(in).Playback.Before(2) }
