package cues

import (
	"fmt"
	"math"
)

// Mix is how a sound is played. The zero Mix plays it as defined. Make another with
// [Volume], [Pan] or [Pitch], and chain the rest: Volume(0.5).Pan(-1). A level out
// of its range is clamped, and NaN leaves it as defined. Equal mixes compare equal.
type Mix struct {
	// Each is the distance from the defined level, so that the zero Mix needs no
	// flag and a volume of 0 can still be said.
	volume, pan, pitch float64
}

const maxPitch = 8

// Volume returns a Mix whose volume is from 0, silent, to 1, as defined. Safe from
// any goroutine.
func Volume(volume float64) Mix { return Mix{}.Volume(volume) }

// Pan returns a Mix whose place is from -1, the left speaker, to 1, the right. Safe
// from any goroutine.
func Pan(pan float64) Mix { return Mix{}.Pan(pan) }

// Pitch returns a Mix that plays from 1/8 to 8 times as fast; 2 is an octave up.
// Safe from any goroutine.
func Pitch(pitch float64) Mix { return Mix{}.Pitch(pitch) }

// Volume returns m with that [Volume]. Safe from any goroutine.
func (m Mix) Volume(volume float64) Mix {
	m.volume = offset(volume, 0, 1, 1)
	return m
}

// Pan returns m with that [Pan]. Safe from any goroutine.
func (m Mix) Pan(pan float64) Mix {
	m.pan = offset(pan, -1, 0, 1)
	return m
}

// Pitch returns m with that [Pitch]. Safe from any goroutine.
func (m Mix) Pitch(pitch float64) Mix {
	m.pitch = offset(pitch, 1.0/maxPitch, 1, maxPitch)
	return m
}

// Levels returns the three levels, for a [Mixer]. Safe from any goroutine.
func (m Mix) Levels() (volume, pan, pitch float64) { return 1 + m.volume, m.pan, 1 + m.pitch }

func (m Mix) String() string {
	volume, pan, pitch := m.Levels()
	return fmt.Sprintf("volume %.3g, pan %.3g, pitch %.3g", volume, pan, pitch)
}

func offset(level, least, defined, most float64) float64 {
	if math.IsNaN(level) {
		return 0
	}
	return min(max(level, least), most) - defined
}
