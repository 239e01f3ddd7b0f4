package snapshot

import (
	"reflect"
	"time"
	"unsafe"
)

type kind uint8

const (
	kindShared kind = iota // not state
	kindOpaque             // shared like that, but Check refuses it
	kindInt8
	kindInt16
	kindInt32
	kindUint8
	kindUint16
	kindUint32
	kindWord // an integer of 64 bits
	kindFloat32
	kindFloat64
	kindString
	kindTime
	kindBigWords // the digits of a math/big number, whose width depends on the platform
	kindArray
	kindStruct
	kindPointer
	kindConstant // a pointer whose identity matters, so it is shared, but its target is hashed
	kindSlice
	kindMap
	kindInterface
)

const pointerSize = unsafe.Sizeof(uintptr(0))

// plan is what is known about one type.
type plan struct {
	id        int
	typ       reflect.Type
	kind      kind
	size      uintptr
	depth     int     // of arrays and structs within each other
	fields    []field // a struct's, if they are state
	key, elem *plan

	// A value is units values of unit in a row. Only an array has a unit other than itself.
	unit  *plan
	units int

	pointers []uintptr // the offsets of all words that the garbage collector follows, but for those in texts
	texts    []uintptr // the offsets of strings
	refs     []field   // what a shallow copy still shares with its original
	ops      []op      // what the hash reads
	leadsOn  bool      // the hash follows a reference in it

	// These matter for a type that is found in an interface.
	name   uint64 // a hash of the type's name
	direct bool   // the interface holds the value itself, not a pointer to a box

	// An interface remembers its last dynamic type.
	lastWord unsafe.Pointer
	last     *plan

	entries *entries // a map's scratch memory
}

type field struct {
	name   string
	offset uintptr
	plan   *plan
}

// op hashes count values of one type that lie in a row.
type op struct {
	kind   kind
	offset uintptr
	count  int
	plan   *plan
}

// The layouts of a slice and of an interface.
type (
	sliceHeader struct {
		data     unsafe.Pointer
		len, cap int
	}
	interfaceHeader struct{ word, data unsafe.Pointer }
)

// isFlat reports whether an assignment makes a deep copy.
func (p *plan) isFlat() bool { return len(p.refs) == 0 }

func (p *plan) isState() bool { return p.kind > kindOpaque }

func (p *plan) pointee() *plan {
	if p.kind == kindPointer {
		return p.elem
	}
	return p
}

func (p *plan) index(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.size)
}

// value returns the variable at an address, which is usable even in an unexported field.
func (p *plan) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(p.typ, at).Elem() }

func (p *plan) textSize(at unsafe.Pointer) (size int) {
	for _, offset := range p.texts {
		size += len(*(*string)(unsafe.Add(at, offset)))
	}
	return size
}

// planner compiles each type once.
type planner struct {
	root    reflect.Type
	byType  map[reflect.Type]*plan
	byWord  map[unsafe.Pointer]*plan // by the first word of an interface
	waiting []*plan                  // their key and elem are not compiled yet
}

func newPlanner(root reflect.Type) *planner {
	if root.Kind() == reflect.Pointer {
		root = root.Elem()
	}
	return &planner{root: root, byType: map[reflect.Type]*plan{}, byWord: map[unsafe.Pointer]*plan{}}
}

// of returns a type's plan. What a type refers to is compiled after the type itself,
// because it may contain that type.
func (c *planner) of(t reflect.Type) *plan {
	p := c.compile(t)
	for ; len(c.waiting) > 0; c.waiting = c.waiting[1:] {
		next := c.waiting[0]
		next.elem = c.compile(next.typ.Elem())
		if next.kind == kindMap {
			next.key = c.compile(next.typ.Key())
			next.entries = newEntries(next)
		}
	}
	return p
}

// dynamic returns the plan and the address of the value in an interface that is not nil.
func (c *planner) dynamic(p *plan, at unsafe.Pointer) (*plan, unsafe.Pointer) {
	header := (*interfaceHeader)(at)
	if header.word != p.lastWord {
		found := c.byWord[header.word]
		if found == nil {
			found = c.of(p.value(at).Elem().Type())
			found.name = mixText(seed, found.typ.String())
			// Only a box gives a zero value a data word that is not nil.
			zero := reflect.Zero(found.typ).Interface()
			found.direct = (*interfaceHeader)(unsafe.Pointer(&zero)).data == nil
			c.byWord[header.word] = found
		}
		p.lastWord, p.last = header.word, found
	}
	if p.last.direct {
		return p.last, unsafe.Pointer(&header.data)
	}
	return p.last, header.data
}

func (c *planner) compile(t reflect.Type) *plan {
	if p := c.byType[t]; p != nil {
		return p
	}
	p := &plan{id: len(c.byType), typ: t, kind: c.classify(t), size: t.Size(), units: 1}
	p.unit, c.byType[t] = p, p
	switch t.Kind() {
	case reflect.Struct:
		c.compileStruct(p)
	case reflect.Array:
		p.repeat(c.compile(t.Elem()), t.Len())
	case reflect.Complex64:
		p.repeat(c.compile(reflect.TypeFor[float32]()), 2)
	case reflect.Complex128:
		p.repeat(c.compile(reflect.TypeFor[float64]()), 2)
	case reflect.String:
		p.texts = []uintptr{0}
	case reflect.Interface:
		p.pointers = []uintptr{0, pointerSize}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.pointers = []uintptr{0}
	}
	if p.isState() && p.kind != kindArray && p.kind != kindStruct {
		p.ops = []op{{kind: p.kind, count: 1, plan: p}}
	}
	p.leadsOn = p.leadsOn || p.kind >= kindPointer
	switch p.kind {
	case kindPointer, kindSlice, kindBigWords, kindMap:
		p.refs, c.waiting = []field{{plan: p}}, append(c.waiting, p)
	case kindConstant:
		c.waiting = append(c.waiting, p)
	case kindInterface:
		p.refs = []field{{plan: p}}
	}
	return p
}

func (c *planner) compileStruct(p *plan) {
	for f := range p.typ.Fields() {
		part := c.compile(f.Type)
		if isUniqueHandle(p.typ) && part.kind == kindPointer {
			part = c.constant(f.Type)
		}
		isState := p.kind == kindStruct && f.Name != "_" && f.Tag.Get("tactus") != "shared" && part.kind != kindShared
		p.include(part, f.Offset, isState)
		if isState {
			p.fields = append(p.fields, field{f.Name, f.Offset, part})
			p.includeOps(part, f.Offset)
		}
	}
}

// constant returns a plan for a pointer that, in this one place, must keep its identity.
func (c *planner) constant(t reflect.Type) *plan {
	p := &plan{typ: t, kind: kindConstant, size: pointerSize, leadsOn: true, pointers: []uintptr{0}}
	p.ops, c.waiting = []op{{kind: kindConstant, count: 1, plan: p}}, append(c.waiting, p)
	return p
}

func (p *plan) repeat(elem *plan, n int) {
	p.elem, p.unit, p.units, p.depth = elem, elem.unit, elem.units*n, elem.depth+1
	if len(elem.pointers)+len(elem.texts) > 0 {
		for i := range uintptr(n) {
			p.include(elem, i*elem.size, true)
		}
	}
	if p.units > 0 && len(p.unit.ops) > 0 {
		p.ops = []op{{kind: kindArray, count: p.units, plan: p.unit}}
	}
}

func (p *plan) include(part *plan, at uintptr, isState bool) {
	p.depth = max(p.depth, part.depth+1)
	for _, offset := range part.pointers {
		p.pointers = append(p.pointers, at+offset)
	}
	for _, offset := range part.texts {
		p.texts = append(p.texts, at+offset)
	}
	if isState {
		p.leadsOn = p.leadsOn || part.leadsOn
		for _, ref := range part.refs {
			p.refs = append(p.refs, field{offset: at + ref.offset, plan: ref.plan})
		}
	}
}

// includeOps joins neighbouring words and floats into one op, which leaves the hash as it is.
func (p *plan) includeOps(part *plan, at uintptr) {
	for _, o := range part.ops {
		o.offset += at
		if n := len(p.ops); n > 0 && (o.kind == kindWord || o.kind == kindFloat64) {
			if last := &p.ops[n-1]; last.kind == o.kind && last.offset+8*uintptr(last.count) == o.offset {
				last.count += o.count
				continue
			}
		}
		p.ops = append(p.ops, o)
	}
}

func (c *planner) classify(t reflect.Type) kind {
	switch t.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return [...]kind{1: kindInt8, 2: kindInt16, 4: kindInt32, 8: kindWord}[t.Size()]
	case reflect.Bool, reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return [...]kind{1: kindUint8, 2: kindUint16, 4: kindUint32, 8: kindWord}[t.Size()]
	case reflect.Float32:
		return kindFloat32
	case reflect.Float64:
		return kindFloat64
	case reflect.String:
		return kindString
	case reflect.Array, reflect.Complex64, reflect.Complex128:
		return kindArray
	case reflect.Slice:
		if t.Elem().PkgPath() == "math/big" && t.Elem().Name() == "Word" {
			return kindBigWords
		}
		return kindSlice
	case reflect.Map:
		return kindMap
	case reflect.Interface:
		return kindInterface
	case reflect.UnsafePointer:
		return kindOpaque
	case reflect.Pointer:
		return c.classifyPointer(t)
	case reflect.Struct:
		if t.ConvertibleTo(reflect.TypeFor[time.Time]()) {
			return kindTime
		}
		return classifyStruct(t)
	default:
		return kindShared
	}
}
