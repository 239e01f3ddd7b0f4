package snapshot_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/snapshot"
)

// maker makes random types and values, the same for a seed on every platform.
type maker struct {
	source *rand.PCG
	// Later values may refer to these variables and slices, or to parts of them.
	variables, slices map[reflect.Type][]reflect.Value
}

func (m *maker) below(n int) int { return int(m.source.Uint64() % uint64(n)) }

var leaves = []any{false, int8(0), int16(0), int32(0), int64(0), 0, uint8(0), uint16(0), uint32(0), uint(0), float32(0), 0.0, ""}

func (m *maker) leaf() reflect.Type { return reflect.TypeOf(leaves[m.below(len(leaves))]) }

func (m *maker) typ(depth int) reflect.Type {
	if depth == 0 {
		return m.leaf()
	}
	switch m.below(8) {
	case 0:
		return reflect.PointerTo(m.typ(depth - 1))
	case 1:
		return reflect.SliceOf(m.typ(depth - 1))
	case 2:
		return reflect.ArrayOf(m.below(4), m.typ(depth-1))
	case 3:
		return reflect.MapOf(m.leaf(), m.typ(depth-1))
	case 4:
		return reflect.TypeFor[any]()
	}
	// The fields are made of one type, so that they can refer to each other.
	part, fields := m.typ(depth-1), make([]reflect.StructField, 1+m.below(5))
	for i := range fields {
		choices := []reflect.Type{part, reflect.PointerTo(part), reflect.SliceOf(part), m.leaf()}
		fields[i] = reflect.StructField{Name: fmt.Sprint("f", i), PkgPath: "random", Type: choices[m.below(len(choices))]}
	}
	return reflect.StructOf(fields)
}

func writable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}

func (m *maker) make(t reflect.Type, depth int) reflect.Value {
	v := reflect.New(t).Elem()
	m.fill(v, depth)
	return v
}

func (m *maker) fill(v reflect.Value, depth int) {
	t := v.Type()
	m.variables[t] = append(m.variables[t], v)
	switch {
	case v.CanInt():
		v.SetInt(int64(m.below(200) - 100))
	case v.CanUint():
		v.SetUint(uint64(m.below(200)))
	case v.CanFloat():
		v.SetFloat(float64(m.below(200)) / 8)
	case t.Kind() == reflect.Bool:
		v.SetBool(m.below(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString("some twenty letters."[m.below(20):])
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			m.fill(writable(v.Field(i)), depth)
		}
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			m.fill(v.Index(i), depth)
		}
	case m.below(8) > 0:
		m.fillReference(v, depth)
	}
}

func (m *maker) fillReference(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Interface:
		if depth > 0 {
			v.Set(m.make(m.typ(2), depth-1))
		}
	case reflect.Pointer:
		if old := m.variables[t.Elem()]; len(old) > 0 && m.below(3) == 0 {
			v.Set(old[m.below(len(old))].Addr())
		} else {
			v.Set(m.make(t.Elem(), depth).Addr())
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range m.below(4) {
			v.SetMapIndex(m.make(t.Key(), depth), m.make(t.Elem(), depth))
		}
	case reflect.Slice:
		if old := m.slices[t]; len(old) > 0 && m.below(3) == 0 {
			whole := old[m.below(len(old))]
			from := m.below(whole.Len() + 1)
			to := from + m.below(whole.Len()-from+1)
			v.Set(whole.Slice3(from, to, to+m.below(whole.Cap()-to+1)))
			return
		}
		n := m.below(4)
		v.Set(reflect.MakeSlice(t, n, n+m.below(2)))
		m.slices[t] = append(m.slices[t], v)
		for i := range n {
			m.fill(v.Index(i), depth)
		}
	}
}

func randomValue(seed uint64) any {
	m := maker{rand.NewPCG(seed, 1), map[reflect.Type][]reflect.Value{}, map[reflect.Type][]reflect.Value{}}
	return m.make(m.typ(4), 2).Interface()
}

// scribble adds 1 to every integer that can be changed, once for each way to reach it.
// Two values that are equal afterwards thus share their memory in the same way.
func scribble(v reflect.Value, mutable bool, depth int) {
	if depth == 0 {
		return
	}
	if v.CanAddr() {
		v = writable(v)
	} else if v.IsValid() { // Only a variable gives access to unexported fields.
		variable := reflect.New(v.Type()).Elem()
		variable.Set(v)
		v, mutable = variable, false
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		scribble(v.Elem(), true, depth-1)
	case reflect.Struct:
		for i := range v.NumField() {
			scribble(v.Field(i), mutable, depth)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i), mutable || v.Kind() == reflect.Slice, depth-1)
		}
	case reflect.Map:
		if !v.IsNil() {
			v.SetMapIndex(reflect.Zero(v.Type().Key()), reflect.Zero(v.Type().Elem()))
		}
		for _, value := range v.Seq2() {
			scribble(value, false, depth-1)
		}
	default:
		if mutable && v.CanInt() {
			v.SetInt(v.Int() + 1)
		} else if mutable && v.CanUint() {
			v.SetUint(v.Uint() + 1)
		}
	}
}

func TestRandomValues(t *testing.T) {
	typ := snapshot.For[any]()
	var shot snapshot.Shot[any]
	var memory snapshot.Memory
	var all uint64
	changed := 0
	for seed := range uint64(1000) {
		original, twin := randomValue(seed), randomValue(seed)
		var copied any
		typ.Take(&shot, &original)
		if typ.RestoreInto(&copied, &shot, &memory); seed%100 == 0 {
			runtime.GC()
		}
		sum := typ.Hash(&original)
		all = 31*all + sum
		require.True(t, reflect.DeepEqual(original, copied), "seed %d", seed)
		require.Equal(t, []uint64{sum, sum}, []uint64{typ.Hash(&copied), typ.Hash(&twin)}, "seed %d", seed)
		require.Empty(t, typ.Diff(&original, &copied, 0), "seed %d", seed)
		require.NoError(t, typ.Check(&original), "seed %d", seed)

		scribble(reflect.ValueOf(copied), false, 8)
		require.True(t, reflect.DeepEqual(original, twin) && reflect.DeepEqual(*shot.Value(), twin), "seed %d shares memory", seed)
		equal := reflect.DeepEqual(original, copied)
		require.Equal(t, equal, typ.Hash(&copied) == sum, "seed %d", seed)
		require.Equal(t, equal, len(typ.Diff(&original, &copied, 0)) == 0, "seed %d", seed)
		if !equal {
			changed++
		}
		scribble(reflect.ValueOf(twin), false, 8)
		require.True(t, reflect.DeepEqual(twin, copied), "seed %d has another shape", seed)
	}
	assert.Greater(t, changed, 400)
	assert.Equal(t, uint64(0xef22e633456dfc5a), all, "the hashes are the same on every platform")
}
