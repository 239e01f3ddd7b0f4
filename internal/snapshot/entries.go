package snapshot

import (
	"reflect"
	"unsafe"
)

// entries reads the maps of one type without allocating.
type entries struct {
	plan         *plan
	keys, values column
	order        []ordered
	iterator     reflect.MapIter
	current      unsafe.Pointer // the map that variable is
	variable     reflect.Value
}

// column is a slice, and the address of its first element.
type column struct {
	reflect.Value
	at unsafe.Pointer
}

func newColumn(of *plan, n int) column {
	slice := reflect.MakeSlice(reflect.SliceOf(of.typ), n, n)
	return column{slice, slice.UnsafePointer()}
}

func newEntries(p *plan) *entries {
	e := &entries{plan: p, keys: newColumn(p.key, 0), values: newColumn(p.elem, 0)}
	e.variable = p.value(unsafe.Pointer(&e.current))
	return e
}

// mapAt returns a map as a value, which is valid until the next call.
func (e *entries) mapAt(m unsafe.Pointer) reflect.Value {
	e.current = m
	return e.variable
}

// load makes shallow copies of a map's keys and values, and returns their number.
func (e *entries) load(m unsafe.Pointer) (n int) {
	from := e.mapAt(m)
	if size := from.Len(); size > e.keys.Len() {
		e.keys, e.values = newColumn(e.plan.key, size+size/4), newColumn(e.plan.elem, size+size/4)
	}
	for e.iterator.Reset(from); e.iterator.Next(); n++ {
		e.keys.Index(n).SetIterKey(&e.iterator)
		e.values.Index(n).SetIterValue(&e.iterator)
	}
	return n
}

func (e *entries) key(i int) unsafe.Pointer { return e.plan.key.index(e.keys.at, i) }

func (e *entries) value(i int) unsafe.Pointer { return e.plan.elem.index(e.values.at, i) }
