package scene

import (
	"iter"
	"slices"
)

// MaxObjects is the most objects that one picture holds. Any more are a fault.
const MaxObjects = 10_000

// Scene is the objects of the current picture, a camera and lights. Make one
// with [New].
type Scene struct {
	models   []string
	camera   Camera
	lighting Lighting
	faults   faults

	entries []entry // by slot
	slots   map[ID]int
	free    []int

	picture           uint64 // counts Begin
	current, previous []int  // the slots of this picture and the last, in the order put
}

type entry struct {
	Entry

	picture uint64 // the last that it was put in
}

// Entry is an object as a host sees it.
type Entry struct {
	ID ID
	// Slot is below 2×MaxObjects, and stays the same while the object is kept. So
	// a host can keep what it made for each object in an array.
	Slot int
	// Object has its unset Scale and Color filled in.
	Object Object
}

// New returns an empty scene in plain daylight, seen from a little above and 5
// units along Z. models are the paths of the glb files that its objects may name,
// which a host loads through the assets plugin. Safe from any goroutine.
func New(models ...string) *Scene {
	return &Scene{
		models:   slices.Compact(slices.Sorted(slices.Values(models))),
		camera:   Camera{Position: Vec{0, 2, 5}},
		lighting: daylight(),
		slots:    make(map[ID]int),
	}
}

// Models returns the paths given to [New], sorted. Safe from any goroutine.
func (s *Scene) Models() []string { return slices.Clone(s.models) }

// Begin starts a picture, with no objects in it yet. Owner only.
func (s *Scene) Begin() {
	for _, slot := range s.previous {
		if e := &s.entries[slot]; e.picture != s.picture {
			delete(s.slots, e.ID)
			s.free = append(s.free, slot)
		}
	}
	s.previous, s.current = s.current, s.previous[:0]
	s.picture++
}

// Put adds an object to the picture, or replaces the one with that id. It is a
// fault, and is skipped, if a number in it is not finite, its shape or model is
// unknown, or the picture is full. Owner only.
func (s *Scene) Put(id ID, o Object) {
	if !s.canShow(id, &o) {
		return
	}
	slot, kept := s.find(id)
	if !kept || s.entries[slot].picture != s.picture {
		if len(s.current) == MaxObjects {
			s.faults.add("objects are skipped: a picture holds at most 10,000; put fewer, and start each picture with Begin")
			return
		}
		if !kept {
			slot = s.newSlot(id)
		}
		s.current = append(s.current, slot)
	}
	e := &s.entries[slot]
	e.Object, e.picture = o, s.picture
	e.Object.fillDefaults()
}

func (s *Scene) canShow(id ID, o *Object) bool {
	switch field := o.badField(); {
	case field != "":
		if s.faults.isNew(id.Name, field) {
			s.faults.tell("object %v is skipped: its %s is not finite", id, field)
		}
	case o.Model != "" && !slices.Contains(s.models, o.Model):
		if s.faults.isNew(o.Model, "Model") {
			s.faults.tell("object %v is skipped: its model %q is not one of %q; give it to scene.New", id, o.Model, s.models)
		}
	case o.Shape < Box || o.Shape > Plane:
		if s.faults.isNew(id.Name, "Shape") {
			s.faults.tell("object %v is skipped: its Shape is %d; use Box, Sphere or Plane", id, o.Shape)
		}
	default:
		return true
	}
	return false
}

func (s *Scene) find(id ID) (slot int, ok bool) {
	// Most pictures repeat the last one's order, which saves hashing the id.
	if next := len(s.current); next < len(s.previous) && s.entries[s.previous[next]].ID == id {
		return s.previous[next], true
	}
	slot, ok = s.slots[id]
	return slot, ok
}

func (s *Scene) newSlot(id ID) (slot int) {
	if s.slots == nil {
		panic("tactus: Put on a zero Scene; make one with scene.New")
	}
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		slot, s.entries = len(s.entries), append(s.entries, entry{})
	}
	s.slots[id] = slot
	s.entries[slot].ID, s.entries[slot].Slot = id, slot
	return slot
}

// Get returns an object of the picture, with its unset Scale and Color filled in.
// Owner only.
func (s *Scene) Get(id ID) (o Object, ok bool) {
	if slot, kept := s.slots[id]; kept && s.entries[slot].picture == s.picture {
		return s.entries[slot].Object, true
	}
	return Object{}, false
}

// Len returns how many objects the picture has. Owner only.
func (s *Scene) Len() int { return len(s.current) }

// All returns the picture's objects, in the order in which they were put. Owner only.
func (s *Scene) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, slot := range s.current {
			if !yield(s.entries[slot].Entry) {
				return
			}
		}
	}
}
