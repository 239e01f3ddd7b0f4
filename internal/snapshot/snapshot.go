// Package snapshot copies, hashes and compares values of any type, unexported
// fields included.
//
// A copy is deep, and has the shape of its original: shared pointers, cycles,
// pointers into slices, overlapping slices and capacities. The hash goes by
// structure, so it is the same on every platform and for any order of a map's keys.
// Recordings hold it, so it must never change.
//
// What is not state is shared by all copies, and is neither hashed nor compared:
// functions, channels, fields tagged `tactus:"shared"`, and pointers to resources,
// which are the types that hold a lock, a file or an unsafe pointer.
//
// A time.Time counts as its instant, and all NaNs are alike. Zero differs from
// negative zero, and nil from empty, since a program can tell them apart.
package snapshot

import (
	"reflect"
	"unsafe"
)

// Type works on the values of S. It holds the plans that it has compiled and its
// scratch memory, so it is for one goroutine at a time.
type Type[S any] struct {
	root   *plan
	copier copier
	hasher hasher
}

// For compiles the plans for S.
func For[S any]() *Type[S] {
	plans := newPlanner(reflect.TypeFor[S]())
	return &Type[S]{root: plans.of(reflect.TypeFor[S]()), copier: copier{plans: plans}, hasher: hasher{plans: plans}}
}

// Shot holds a copy, and reuses its memory for the next one. The zero value is ready.
type Shot[S any] struct {
	value  S
	memory Memory
	size   int
}

// Value returns the copy, which is valid until the next Take. It must not be changed.
func (s *Shot[S]) Value() *S { return &s.value }

// Size returns about how many bytes the copy keeps alive.
func (s *Shot[S]) Size() int { return s.size }

// Take copies src into the shot. Once the shot is warm, it allocates nothing.
func (t *Type[S]) Take(shot *Shot[S], src *S) { shot.size = t.copy(&shot.value, src, &shot.memory) }

// RestoreInto copies the shot into dst, and overwrites whatever was last restored into memory.
func (t *Type[S]) RestoreInto(dst *S, shot *Shot[S], memory *Memory) {
	t.copy(dst, &shot.value, memory)
}

// Copy copies src into dst, which is another variable, in memory that dst may keep.
func (t *Type[S]) Copy(dst, src *S) {
	t.copy(dst, src, &t.copier.fresh)
	t.copier.fresh.forget()
}

// CopyInto is Copy that overwrites whatever was last copied into memory. It returns
// about how many bytes the copy keeps alive.
func (t *Type[S]) CopyInto(dst, src *S, memory *Memory) (size int) { return t.copy(dst, src, memory) }

func (t *Type[S]) copy(dst, src *S, memory *Memory) (size int) {
	if t.root.isFlat() {
		*dst = *src
		return int(t.root.size) + t.root.textSize(unsafe.Pointer(src))
	}
	return t.copier.copy(unsafe.Pointer(dst), unsafe.Pointer(src), t.root, memory)
}

// Hash returns the hash of a value.
func (t *Type[S]) Hash(v *S) uint64 { return t.hasher.sum(t.root, unsafe.Pointer(v), nil) }

// Fields names the fields of S, or of what S points to, that are state.
func (t *Type[S]) Fields() (names []string) {
	for _, f := range t.root.pointee().fields {
		names = append(names, f.name)
	}
	return names
}

// HashFields appends a hash for each of [Type.Fields] to into.
func (t *Type[S]) HashFields(v *S, into []uint64) []uint64 {
	owner := block{at: unsafe.Pointer(v), plan: t.root.pointee()}
	if owner.plan != t.root {
		owner.at = *(*unsafe.Pointer)(owner.at)
	}
	for _, f := range owner.plan.fields {
		var sum uint64
		if owner.at != nil {
			sum = t.hasher.sum(f.plan, unsafe.Add(owner.at, f.offset), &owner)
		}
		into = append(into, sum)
	}
	return into
}

// Diff returns the first places in which a and b differ, in the order of their
// fields. It returns all of them if most is 0 or less.
func (t *Type[S]) Diff(a, b *S, most int) []Difference {
	w := walk{hasher: &t.hasher, most: most}
	w.run(pair{plan: t.root, a: unsafe.Pointer(a), b: unsafe.Pointer(b)})
	return w.found
}

// Check returns an [*InexactError] if v holds something that no copy can follow.
// It is much slower than a copy, and allocates.
func (t *Type[S]) Check(v *S) error {
	w := walk{hasher: &t.hasher, most: 1, checking: true}
	w.run(pair{plan: t.root, a: unsafe.Pointer(v), b: unsafe.Pointer(v)})
	if len(w.found) == 0 {
		return nil
	}
	return &InexactError{Path: w.found[0].Path, Reason: w.found[0].A}
}

// InexactError names a part of a value that a copy would share with its original,
// although it may be state.
type InexactError struct{ Path, Reason string }

func (e *InexactError) Error() string {
	where := "the state"
	if e.Path != "" {
		where += "'s " + e.Path
	}
	return where + " cannot be copied, because it is " + e.Reason + "; keep plain data there, or tag the field `tactus:\"shared\"` if it is not state"
}
