package models

import (
	"image/color"
	"math"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/scene"
)

// Horizon is the sky's lowest colour, which distant hills should fade into.
const Horizon = 0xf0967a

// SkyRadius is beyond the hills from anywhere on the field.
const SkyRadius = 4000

var (
	fieldCentre = vec(rover.Width/2, 0, (rover.FieldTop+rover.Height)/2)
	fieldReach  = vec(rover.Width/2, 0, (rover.Height-rover.FieldTop)/2)
)

// outside returns how far a point is beyond the field's edge.
func outside(at scene.Vec) float64 {
	from := at.Sub(fieldCentre)
	return math.Hypot(max(math.Abs(from.X)-fieldReach.X, 0), max(math.Abs(from.Z)-fieldReach.Z, 0))
}

// terrain returns a corner of the land's grid, whose cells grow with distance.
func terrain(column, row int) scene.Vec {
	stretch := func(i int) float64 { return 30*float64(i) + 0.055*math.Pow(float64(i), 3) }
	at := fieldCentre.Add(vec(stretch(column), 0, stretch(row)))
	at = at.Add(vec(noise(at)-0.5, 0, noise(at.Mul(2))-0.5).Mul(20 + outside(at)/20))
	// It stays level where the camera may swing out behind the rover.
	rise := max(outside(at)-130, 0)
	ridges := 0.5 + 0.5*math.Sin(at.X/170+2*math.Sin(at.Z/260))*math.Cos(at.Z/190)
	at.Y = min(rise*0.2, 90+rise*0.07) * (0.1 + 0.75*ridges*ridges + 0.3*noise(at))
	return at
}

func ground() []byte {
	land, beacons, fence := &mesh{}, &mesh{finish: unlit}, &mesh{finish: haze}
	sand := func(at scene.Vec) color.NRGBA {
		dunes := 0.25 * math.Sin(at.X/70+2*math.Sin(at.Z/90))
		return mix(mix(rgb(0x9a5058), rgb(0xc27462), 0.3+dunes+0.3*noise(at)), rgb(0x6b3f68), outside(at)/600)
	}
	const cells = 24
	for column := -cells; column < cells; column++ {
		for row := -cells; row < cells; row++ {
			corner, across := terrain(column, row), terrain(column+1, row+1)
			land.triangle(sand, corner, terrain(column, row+1), across)
			land.triangle(sand, corner, across, terrain(column+1, row))
		}
	}
	for i := range 260 {
		seed := vec(float64(i), 0, 0)
		at := fieldCentre.Add(vec(900*(noise(seed)-0.5), 0, 590*(noise(seed.Mul(3.1))-0.5)))
		// Mere pebbles on the field, where they must not pass for rocks.
		land.boulder(at, 0.6+noise(at)*(0.9+min(outside(at)/8, 7)))
	}

	edge := func(height float64) (loop []scene.Vec) {
		for _, corner := range [...][2]float64{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}} {
			loop = append(loop, fieldCentre.Add(vec(corner[0]*fieldReach.X, height, corner[1]*fieldReach.Z)))
		}
		return loop
	}
	fence.loft(fading(cyan, func(at scene.Vec) float64 { return 0.3 * (1 - at.Y/9) }), edge(0), edge(9))
	corners := edge(0)
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].Sub(from)
		posts := math.Round(math.Hypot(side.X, side.Z) / 80)
		for post := range int(posts) {
			at := from.Add(side.Mul(float64(post) / posts))
			land.block(solid(steel), at, vec(2.6, 11, 2.6), 0.6)
			beacons.block(solid(cyan), at.Add(vec(0, 11, 0)), vec(1.8, 2.4, 1.8), 0)
		}
	}
	return encode(land, beacons, fence)
}

// inSky is the point at a bearing and an elevation, just within the sky.
func inSky(bearing, elevation float64) scene.Vec {
	return vec(math.Sin(bearing)*math.Cos(elevation), math.Sin(elevation), math.Cos(bearing)*math.Cos(elevation)).Mul(0.85 * SkyRadius)
}

func sky() []byte {
	m := &mesh{finish: unlit}
	dusk := func(at scene.Vec) color.NRGBA {
		height := at.Y / SkyRadius
		return mix(mix(rgb(Horizon), rgb(0x96487e), (height-0.03)/0.11), rgb(0x1d1640), (height-0.12)/0.22)
	}
	var dome []band // from the top down, so that it faces in
	for _, height := range [...]float64{1, 0.6, 0.34, 0.28, 0.22, 0.17, 0.13, 0.1, 0.065, 0.03, -0.3} {
		dome = append(dome, band{SkyRadius * height, SkyRadius * math.Sqrt(1-height*height)})
	}
	m.lathe(dusk, 24, inPlace, dome...)

	for i := range 320 {
		seed := vec(0, float64(i), 0)
		at := inSky(2*math.Pi*noise(seed), 0.14+0.4*noise(seed.Mul(1.7)))
		m.lathe(solid(0xffe9f0), 3, movedTo(at), ball(2.5+4*noise(at), 2)...)
	}
	moon := func(centre scene.Vec, radius float64, lit uint32) {
		shaded := func(at scene.Vec) color.NRGBA {
			from := at.Sub(centre).Mul(1 / radius)
			return mix(dusk(at.Mul(1/0.85)), rgb(lit), 0.35-0.7*from.X+0.35*from.Y)
		}
		m.lathe(shaded, 32, movedTo(centre), ball(radius, 16)...)
	}
	moon(inSky(math.Pi-0.5, 0.125), 210, 0xffd9c0)
	moon(inSky(math.Pi-0.37, 0.17), 50, 0xc9f2f5)
	moon(inSky(-0.4, 0.13), 120, 0xffd9c0)
	return encode(m)
}
