package models

import (
	"image/color"
	"math"

	"github.com/tactus/tactus/scene"
)

// finish is how a mesh takes the light. It indexes the file's materials.
type finish int

const (
	matte finish = iota // lit, with one colour to a face
	unlit               // with colours that blend across each face
	haze                // unlit, translucent and seen from both sides
)

// mesh is triangles with one finish, as three vertices each.
type mesh struct {
	finish                     finish
	positions, normals, colors []float32
}

// paint gives the colour at a point.
type paint func(scene.Vec) color.NRGBA

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func solid(hex uint32) paint { return func(scene.Vec) color.NRGBA { return rgb(hex) } }

// mix is the colour that lies the given share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	share = min(max(share, 0), 1)
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: channel(a.A, b.A)}
}

// fading is a colour whose opacity at each point is given, from 0 to 1.
func fading(hex uint32, opacity func(scene.Vec) float64) paint {
	return func(at scene.Vec) color.NRGBA {
		c := rgb(hex)
		c.A = uint8(255 * min(max(opacity(at), 0), 1))
		return c
	}
}

// noise is a number from 0 to 1 that depends only on the point.
func noise(at scene.Vec) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(at.X*12.9+at.Y*37.7+at.Z*78.2+1) * 43758.5))
	return fraction
}

func vec(x, y, z float64) scene.Vec { return scene.Vec{X: x, Y: y, Z: z} }

// triangle adds a face, whose corners run anticlockwise as seen from outside.
func (m *mesh) triangle(p paint, a, b, c scene.Vec) {
	u, v := b.Sub(a), c.Sub(a)
	normal := vec(u.Y*v.Z-u.Z*v.Y, u.Z*v.X-u.X*v.Z, u.X*v.Y-u.Y*v.X)
	area := math.Hypot(normal.X, math.Hypot(normal.Y, normal.Z))
	if area < 1e-9 {
		return
	}
	normal = normal.Mul(1 / area)
	for _, at := range [...]scene.Vec{a, b, c} {
		sample := at
		if m.finish == matte {
			sample = a.Add(b).Add(c).Mul(1.0 / 3)
		}
		tint := p(sample)
		m.positions = append(m.positions, float32(at.X), float32(at.Y), float32(at.Z))
		m.normals = append(m.normals, float32(normal.X), float32(normal.Y), float32(normal.Z))
		m.colors = append(m.colors, linear(tint.R), linear(tint.G), linear(tint.B), float32(tint.A)/255)
	}
}

// linear undoes sRGB's curve, near enough, as glTF wants of a vertex's colour.
func linear(channel uint8) float32 {
	c := float64(channel) / 255
	return float32(max(min(c/12.92, 0.0031), math.Pow((c+0.055)/1.055, 2.4)))
}

// loft joins each loop of points to the next. Loops that run anticlockwise as
// seen from above, given from the bottom up, make a skin that faces out.
func (m *mesh) loft(p paint, loops ...[]scene.Vec) {
	for level, high := range loops[1:] {
		low := loops[level]
		for i := range low {
			next := (i + 1) % len(low)
			m.triangle(p, low[i], low[next], high[next])
			m.triangle(p, low[i], high[next], high[i])
		}
	}
}

// band is one loop of a lathed shape.
type band struct{ height, radius float64 }

// lathe spins a profile about the Y axis, and puts each point where place says.
func (m *mesh) lathe(p paint, sides int, place func(scene.Vec) scene.Vec, profile ...band) {
	loops := make([][]scene.Vec, len(profile))
	for i, b := range profile {
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			loops[i] = append(loops[i], place(vec(b.radius*sin, b.height, b.radius*cos)))
		}
	}
	m.loft(p, loops...)
}

// ball is the profile of a sphere.
func ball(radius float64, bands int) (profile []band) {
	for i := range bands + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		profile = append(profile, band{-radius * cos, radius * sin})
	}
	return profile
}

func movedTo(centre scene.Vec) func(scene.Vec) scene.Vec { return centre.Add }

// block adds a box that stands on base. Its top is smaller by bevel on each side.
func (m *mesh) block(p paint, base, size scene.Vec, bevel float64) {
	loop := func(y, width, length float64) []scene.Vec {
		x, z := width/2, length/2
		return []scene.Vec{base.Add(vec(x, y, z)), base.Add(vec(x, y, -z)), base.Add(vec(-x, y, -z)), base.Add(vec(-x, y, z))}
	}
	m.loft(p, loop(0, 0, 0), loop(0, size.X, size.Z), loop(size.Y, size.X-2*bevel, size.Z-2*bevel), loop(size.Y, 0, 0))
}
