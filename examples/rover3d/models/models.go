// Package models generates the 3D rover's glb files, in the rover's logical units.
// A game of your own would embed files from a modelling program instead.
package models

import (
	"image/color"
	"math"
	"testing/fstest"

	"github.com/tactus/tactus/scene"
)

// The models' paths.
const (
	Rover   = "rover.glb"   // without its wheels, facing +Z
	Wheel   = "wheel.glb"   // turns about X
	Rock    = "rock.glb"    // of radius 1
	Crystal = "crystal.glb" // white, to be tinted
	Halo    = "halo.glb"    // a level disc of radius 1 that fades towards its rim
	Ring    = "ring.glb"    // level and dashed, of radius 1
	Plume   = "plume.glb"   // 1 long and of radius 1, tapering and fading towards +Y
	Ground  = "ground.glb"  // the field, its fence and the hills around
	Sky     = "sky.glb"     // to be centred on the camera
)

// WheelRadius is how far a wheel's axle is above the ground.
const WheelRadius = 4.4

// Files generates every model, by path.
func Files() fstest.MapFS {
	return fstest.MapFS{
		Rover: {Data: roverBody()}, Wheel: {Data: wheel()}, Rock: {Data: rock()}, Crystal: {Data: crystal()},
		Halo: {Data: halo()}, Ring: {Data: ring()}, Plume: {Data: plume()}, Ground: {Data: ground()}, Sky: {Data: sky()},
	}
}

const (
	white  = 0xf4f7ff
	steel  = 0x4a4660
	rubber = 0x2a2636
	orange = 0xff7a3d
	cyan   = 0x3fe0e8
)

var inPlace = movedTo(scene.Vec{})

func roverBody() []byte {
	body, lights := &mesh{}, &mesh{finish: unlit}
	body.block(solid(steel), vec(0, 3.5, 0), vec(13, 3, 24), -1)
	body.block(solid(white), vec(0, 6.5, 0), vec(17, 2, 28), 0)
	body.block(solid(orange), vec(0, 8.5, 0), vec(17.2, 1.2, 28.2), 0)
	body.block(solid(white), vec(0, 9.7, 0), vec(17, 2.3, 28), 1.5)

	// The cabin, and the solar panel behind it.
	body.block(solid(0x2fb9d0), vec(0, 12, 6), vec(12, 4, 11), 1.6)
	body.block(solid(white), vec(0, 16, 6), vec(9.6, 0.9, 8.6), 0.4)
	body.block(solid(steel), vec(0, 12, -6.5), vec(15, 1.2, 11), -0.5)
	for cell := range 6 {
		body.block(solid(0x3a66e0), vec(5*float64(cell%3-1), 13.2, -9.3+5.6*float64(cell/3)), vec(4.5, 0.3, 5.1), 0)
	}
	body.block(solid(steel), vec(6.4, 12, 0.5), vec(0.6, 12, 0.6), 0.1)
	lights.lathe(solid(0xff4757), 6, movedTo(vec(6.4, 24.5, 0.5)), ball(0.9, 4)...)

	backwards := func(at scene.Vec) scene.Vec { return vec(at.X, 8+at.Z, -13-at.Y) }
	body.lathe(solid(steel), 10, backwards, band{0, 2}, band{4, 3.2}, band{4, 2.6}, band{2, 1.6})
	lights.lathe(solid(orange), 10, backwards, band{2, 1.6}, band{2, 0})
	for _, side := range [...]float64{-1, 1} {
		lights.block(solid(0xfff2b8), vec(5.5*side, 6.7, 14), vec(3.6, 1.6, 0.6), 0)
		lights.block(solid(0xff4757), vec(6.2*side, 6.8, -14), vec(3, 1.4, 0.6), 0)
	}
	return encode(body, lights)
}

func wheel() []byte {
	m := &mesh{}
	onAxle := func(at scene.Vec) scene.Vec { return vec(at.Y, -at.X, at.Z) }
	tread := func(at scene.Vec) color.NRGBA {
		if math.Sin(6*math.Atan2(at.Y, at.Z)) > 0 {
			return rgb(steel)
		}
		return rgb(rubber)
	}
	m.lathe(tread, 12, onAxle, band{-2.4, 0}, band{-2.4, 3.6}, band{-1.6, WheelRadius}, band{1.6, WheelRadius}, band{2.4, 3.6}, band{2.4, 0})
	m.lathe(solid(white), 6, onAxle, band{-2.9, 0}, band{-2.4, 2.2}, band{2.4, 2.2}, band{2.9, 0})
	return encode(m)
}

func rock() []byte {
	m := &mesh{}
	m.boulder(scene.Vec{}, 1)
	return encode(m)
}

func (m *mesh) boulder(base scene.Vec, radius float64) {
	rough := func(at scene.Vec) scene.Vec { return base.Add(at.Mul(radius * (0.88 + 0.3*noise(at.Add(base))))) }
	stone := func(at scene.Vec) color.NRGBA {
		return mix(rgb(0x74485e), rgb(0xc8968a), 0.5*(at.Y-base.Y)/radius+0.3*noise(at))
	}
	m.lathe(stone, 7, rough, band{-0.2, 0.95}, band{0.35, 1}, band{0.85, 0.72}, band{1.15, 0.35}, band{1.2, 0})
}

func crystal() []byte {
	m := &mesh{}
	facets := func(at scene.Vec) color.NRGBA { return mix(rgb(0x8888a0), rgb(0xffffff), noise(at)) }
	m.lathe(facets, 6, inPlace, band{-8, 0}, band{-1, 5}, band{3, 5}, band{10, 0})
	return encode(m)
}

func halo() []byte {
	m := &mesh{finish: haze}
	soft := func(at scene.Vec) float64 { return 1 - math.Hypot(at.X, at.Z) }
	m.lathe(fading(0xffffff, soft), 20, inPlace, band{0, 1}, band{0, 0})
	return encode(m)
}

func ring() []byte {
	m := &mesh{finish: haze}
	point := func(step int, radius float64) scene.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / 48)
		return vec(radius*sin, 0, radius*cos)
	}
	for step := range 48 {
		if step%4 != 0 {
			m.triangle(solid(0xffffff), point(step, 1), point(step+1, 1), point(step, 0.93))
			m.triangle(solid(0xffffff), point(step+1, 1), point(step+1, 0.93), point(step, 0.93))
		}
	}
	return encode(m)
}

func plume() []byte {
	m := &mesh{finish: haze}
	thinning := func(at scene.Vec) float64 { return 1 - at.Y }
	m.lathe(fading(0xffffff, thinning), 10, inPlace, band{0, 0.7}, band{0.15, 1}, band{1, 0.1})
	return encode(m)
}
