package callbacks

import (
	"cmp"

	"github.com/tactus/tactus/internal/guard"
)

// Spec says what a callback is called, and where and when it runs. After, Before and
// Every need a list that has joined a [Group].
type Spec struct {
	Name          string // if empty, the name of Func serves, and no relation can refer to it
	Func          any    // the user's function, where the list is given a wrapper
	Order         int
	After, Before []string
	Every         int         // if set, it runs only in each nth frame
	If            func() bool // nil for always
}

// entry is a callback without its type, so that all lists share the code that orders them.
type entry struct {
	index int // in its list; -1 once removed
	fn    any // a func(T)
	own   key
	at    place

	name    string
	named   any    // while name is empty, the function to name it after
	isNamed bool   // its name was given, so relations can refer to it
	extras  *extra // nil unless it has relations or takes turns, or its name is in a relation
	slot    *slot  // nil unless it runs on request
}

// extra is what a [Group] knows of an entry.
type extra struct {
	links  []link
	target *target // its own name, if that is in a relation
	turn   turn
}

// key is where a callback runs unless a relation moves it.
type key struct {
	order  int
	serial uint64 // breaks ties of order
}

func (k key) compare(other key) int {
	if k.order != other.order {
		return cmp.Compare(k.order, other.order)
	}
	return cmp.Compare(k.serial, other.serial)
}

// place is where a callback runs. One that a relation moves takes the key of the callback
// that it moves next to, so all the others find their places without the graph.
type place struct {
	key
	step int // among those that share the key
}

func byPlace(a, b *entry) int {
	if a.at.key != b.at.key {
		return a.at.compare(b.at.key)
	}
	return cmp.Compare(a.at.step, b.at.step)
}

func (e *entry) label() string {
	if e.name == "" {
		e.name = guard.FuncName(e.named)
	}
	return e.name
}

func (e *entry) extra() *extra {
	if e.extras == nil {
		e.extras = new(extra)
	}
	return e.extras
}

func (e *entry) isRelated() bool {
	return e.extras != nil && (len(e.extras.links) > 0 || e.extras.target != nil)
}

func (e *entry) takesTurns() bool { return e.extras != nil && e.extras.turn.cadence != nil }
