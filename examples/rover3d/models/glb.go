package models

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
)

type object = map[string]any

// encode returns a glb file of one node with the given meshes.
func encode(meshes ...*mesh) []byte {
	var data []byte
	var views, accessors, primitives []object
	add := func(values []float32, kind string, width int) int {
		views = append(views, object{"buffer": 0, "byteOffset": len(data), "byteLength": 4 * len(values)})
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
		const float = 5126
		low, high := bounds(values, width)
		accessors = append(accessors, object{
			"bufferView": len(views) - 1, "componentType": float, "type": kind, "count": len(values) / width, "min": low, "max": high,
		})
		return len(accessors) - 1
	}
	for _, m := range meshes {
		primitives = append(primitives, object{"material": m.finish, "attributes": object{
			"POSITION": add(m.positions, "VEC3", 3), "NORMAL": add(m.normals, "VEC3", 3), "COLOR_0": add(m.colors, "VEC4", 4),
		}})
	}
	noLight := object{"KHR_materials_unlit": object{}}
	text, err := json.Marshal(object{
		"asset": object{"version": "2.0"}, "extensionsUsed": []string{"KHR_materials_unlit"},
		"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"mesh": 0}},
		"meshes": []object{{"primitives": primitives}},
		"materials": []object{
			matte: {"pbrMetallicRoughness": object{"metallicFactor": 0}},
			unlit: {"extensions": noLight},
			haze:  {"extensions": noLight, "alphaMode": "BLEND", "doubleSided": true},
		},
		"accessors": accessors, "bufferViews": views, "buffers": []object{{"byteLength": len(data)}},
	})
	if err != nil {
		panic(err) // a vertex at NaN
	}
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunks := slices.Concat(number(len(text)), []byte("JSON"), text, number(len(data)), []byte("BIN\x00"), data)
	return slices.Concat([]byte("glTF"), number(2), number(12+len(chunks)), chunks)
}

// bounds returns the least and the greatest of each component.
func bounds(values []float32, width int) (low, high []float32) {
	low, high = slices.Clone(values[:width]), slices.Clone(values[:width])
	for i, v := range values {
		low[i%width], high[i%width] = min(low[i%width], v), max(high[i%width], v)
	}
	return low, high
}
