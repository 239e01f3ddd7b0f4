//go:build js && wasm

package three

import (
	"image/color"
	"unsafe"

	"github.com/tactus/tactus/scene"
)

// firstModel is the number of the first model's prototype, after the shapes'.
const firstModel = int(scene.Plane) + 1

// encoder lays a picture out as numbers, in the order in which stage.js reads
// them. A call into the page costs as much as copying hundreds of objects.
type encoder struct {
	prototypes map[string]int // by a model's path
	numbers    []float64
}

func newEncoder(models []string) *encoder {
	e := &encoder{prototypes: make(map[string]int)}
	for i, path := range models {
		e.prototypes[path] = firstModel + i
	}
	return e
}

// encode returns the picture at a size in pixels. The next call overwrites it.
func (e *encoder) encode(s *scene.Scene, width, height float64) []byte {
	c, l := s.Camera(), s.Lighting()
	n := e.numbers[:0]
	n = append(n, width, height,
		c.Position.X, c.Position.Y, c.Position.Z, c.LookAt.X, c.LookAt.Y, c.LookAt.Z, c.FieldOfView, c.Near, c.Far,
		hex(l.Sky), l.Fog, hex(l.Ambient),
		l.Sun.From.X, l.Sun.From.Y, l.Sun.From.Z, hex(l.Sun.Color), l.Sun.Shadows,
		float64(len(l.Lamps)))
	for _, lamp := range l.Lamps {
		n = append(n, lamp.Position.X, lamp.Position.Y, lamp.Position.Z, hex(lamp.Color), lamp.Intensity, lamp.Range)
	}
	n = append(n, float64(s.Len()))
	for entry := range s.All() {
		o := &entry.Object
		prototype := int(o.Shape)
		if o.Model != "" {
			prototype = e.prototypes[o.Model]
		}
		n = append(n, float64(entry.Slot), float64(prototype),
			o.Position.X, o.Position.Y, o.Position.Z, o.Rotation.X, o.Rotation.Y, o.Rotation.Z, o.Scale.X, o.Scale.Y, o.Scale.Z,
			hex(o.Color), float64(o.Color.A), o.Glow)
	}
	e.numbers = n
	// The page shares WebAssembly's byte order, so the numbers cross as they are.
	return unsafe.Slice((*byte)(unsafe.Pointer(&n[0])), 8*len(n))
}

func hex(c color.NRGBA) float64 { return float64(int(c.R)<<16 | int(c.G)<<8 | int(c.B)) }
