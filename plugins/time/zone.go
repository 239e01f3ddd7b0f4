package timeplugin

import "github.com/tactus/tactus/internal/seam"

// Zone is a named stretch of work, from [Loop.Zone] to [Zone.End].
type Zone struct{ zone seam.Zone }

// Zone gives a name to a part of a callback, or to work between frames, for the
// profiler. Zones nest, and cost next to nothing while no names are recorded:
//
//	defer loop.Zone("paths").End()
//
// Owner only.
func (l *Loop) Zone(name string) (z Zone) {
	// Kept this short to be inlined.
	if l.frames.meter.zones.Recorder != nil {
		z = l.beginZone(name)
	}
	return z
}

func (l *Loop) beginZone(name string) Zone {
	return Zone{l.frames.meter.zones.Begin("zone", name, nil)}
}

// End ends the zone, and those within it that are still open. A zone that is left
// open ends with its callback, and calling End again does nothing. Owner only.
func (z Zone) End() { z.zone.End() }
