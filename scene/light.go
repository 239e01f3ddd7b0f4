package scene

import "image/color"

// Lighting is a scene's lights, background and fog. The alpha of its colours is ignored.
type Lighting struct {
	// Sky is the colour behind everything.
	Sky color.NRGBA
	// Fog is the distance at which objects have faded into Sky. Unset, there is none.
	Fog float64
	// Ambient lights every surface alike. White shows each in its own colour.
	Ambient color.NRGBA
	Sun     Sun
	Lamps   [4]Lamp
}

// Sun is a light from far away.
type Sun struct {
	// From points at the sun. Unset, the sun is overhead.
	From Vec
	// Color is the light on a surface that faces the sun. Unset, the sun is off.
	Color color.NRGBA
	// Shadows is the distance around the camera's LookAt within which objects cast
	// shadows. A smaller one gives sharper shadows. Unset, there are none.
	Shadows float64
}

// Lamp is a light that shines every way from a point, and casts no shadows.
type Lamp struct {
	Position Vec
	Color    color.NRGBA
	// Intensity multiplies Color. Unset, the lamp is off.
	Intensity float64
	// Range is the distance at which the light has faded out. Unset, it does not fade.
	Range float64
}

// daylight lets a new scene be seen before its lighting is set.
func daylight() Lighting {
	return Lighting{
		Ambient: color.NRGBA{R: 150, G: 150, B: 150, A: 255},
		Sun:     Sun{From: Vec{1, 3, 2}, Color: color.NRGBA{R: 220, G: 220, B: 220, A: 255}},
	}
}

// Lighting returns the lighting. Owner only.
func (s *Scene) Lighting() Lighting { return s.lighting }

// SetLighting replaces the lighting. If a number in it is not finite, or an amount
// is negative, that is a fault and the last lighting stays. Owner only.
func (s *Scene) SetLighting(l Lighting) {
	isAmount := func(x float64) bool { return x >= 0 && isFinite(x) }
	ok := isAmount(l.Fog) && l.Sun.From.isFinite() && isAmount(l.Sun.Shadows)
	for _, lamp := range l.Lamps {
		ok = ok && lamp.Position.isFinite() && isAmount(lamp.Intensity) && isAmount(lamp.Range)
	}
	if !ok {
		s.faults.add("the lighting is not set: its numbers must be finite, and Fog, Shadows, Intensity and Range at least 0")
		return
	}
	s.lighting = l
}
