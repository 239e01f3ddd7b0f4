package callbacks

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Group joins lists that run one after another, as the phases of a frame do. It keeps
// the relations between their callbacks, and deals out turns. It works only after a
// change, and then only on the callbacks that a relation concerns.
type Group struct {
	changed  bool // a related callback has come or gone since resolve
	frame    uint64
	cadences []*cadence
	faults   []fault // found, and not reported yet

	Rules
	lists    []*table
	targets  map[string]*target
	unused   int  // targets that no link refers to
	newNames bool // targets has changed since the entries were matched with it
	related  [][]*entry
	graph    graph
	spelling spelling
}

// Rules is what a [Group] needs from its user.
type Rules struct {
	// ListName names a list in errors.
	ListName func(list int) string
	// BuiltIn reports whether a name is one of ours. Such a name may be absent without
	// a warning. A user's callback may have it too, so between two of them a relation
	// binds only within one list.
	BuiltIn func(name string) bool
	// OnTurns is called at least as each frame begins in which a callback takes turns.
	OnTurns func()
	// Fail is told of a relation that cannot hold, once.
	Fail func(name string, err error)
	// Warn is told of an absent name that is nearly one that is present, once.
	Warn func(absent, present string)
	// Absent is told of each other absent name that is not ours, once.
	Absent func(name string)
}

// target is a name that a relation refers to.
type target struct {
	name    string
	links   int   // that refer to it
	lists   uint8 // a bit for each list that has a callback of this name
	node    int32 // the first of its two in the graph, if the list being sorted has it
	checked bool  // it has been compared with the names that were present
	warned  bool
	told    bool // Absent has heard of it
}

// link is one relation of a callback.
type link struct {
	target   *target
	before   bool
	ignored  bool // it cannot hold, as things stand
	reported bool
}

func (l *link) verb() string {
	if l.before {
		return "before"
	}
	return "after"
}

type fault struct {
	name string
	err  error
}

// Join makes g the group of at most eight lists, which must still be empty.
func Join[T any](g *Group, lists []List[T], rules Rules) {
	g.Rules, g.related = rules, make([][]*entry, len(lists))
	g.lists = make([]*table, len(lists))
	for i := range lists {
		lists[i].group, g.lists[i] = g, &lists[i].table
	}
}

// Check returns the faults that have not been reported, which then count as reported.
func (g *Group) Check() error {
	g.resolve()
	var errs []error
	for _, f := range g.faults {
		errs = append(errs, f.err)
	}
	g.faults = nil
	return errors.Join(errs...)
}

func (g *Group) reportFaults() {
	for len(g.faults) > 0 {
		f := g.faults[0]
		g.faults = g.faults[1:]
		g.Fail(f.name, f.err)
	}
}

func (g *Group) isCalling() bool { return slices.ContainsFunc(g.lists, (*table).Calling) }

func (g *Group) add(list *table, e *entry, spec *Spec) {
	if spec.Every > 0 {
		g.giveTurn(list, e, spec.Every)
	}
	for _, name := range spec.After {
		e.extra().links = append(e.extra().links, link{target: g.refer(name)})
	}
	for _, name := range spec.Before {
		e.extra().links = append(e.extra().links, link{target: g.refer(name), before: true})
	}
	if e.isNamed {
		g.match(e)
		if g.spelling.note(e.name) {
			g.changed = true
		}
	}
	if e.isRelated() {
		g.changed = true
	}
}

func (g *Group) refer(name string) *target {
	t := g.targets[name]
	switch {
	case t == nil:
		if g.targets == nil {
			g.targets = make(map[string]*target)
		}
		t = &target{name: name}
		g.targets[name], g.newNames = t, true
	case t.links == 0:
		g.unused--
	}
	t.links++
	return t
}

// match finds out whether the name of e is in a relation.
func (g *Group) match(e *entry) {
	if t := g.targets[e.name]; t != nil || e.extras != nil {
		e.extra().target = t
	}
}

// remove leaves the extras of e empty, and fit for another callback.
func (g *Group) remove(e *entry) {
	if e.takesTurns() {
		g.endTurn(e)
	}
	if e.isRelated() {
		g.changed = true
	}
	x := e.extras
	for _, l := range x.links {
		if l.target.links--; l.target.links == 0 {
			g.unused++
		}
	}
	clear(x.links)
	x.links, x.target = x.links[:0], nil
}

// resolve gives every related callback its place, if anything has changed. It calls no
// user code, so faults wait for reportFaults.
func (g *Group) resolve() {
	if !g.changed {
		return
	}
	g.changed = false
	g.gather()
	for i, related := range g.related {
		for _, e := range related {
			g.checkLists(e, i)
		}
		if g.graph.place(related, i, g.ringFound) {
			g.lists[i].unsorted = true
		}
	}
	g.spelling.check(g)
	for _, related := range g.related {
		clear(related)
	}
}

// keptUnused spares a Once that comes in every frame from making its targets anew.
const keptUnused = 64

// gather lists the related callbacks, and notes which lists have which names.
func (g *Group) gather() {
	if g.unused > keptUnused+len(g.targets)/2 {
		maps.DeleteFunc(g.targets, func(_ string, t *target) bool { return t.links == 0 })
		g.unused, g.newNames = 0, true
	}
	for i, list := range g.lists {
		g.related[i] = g.related[i][:0]
		list.each(func(e *entry, _ bool) {
			if g.newNames && e.isNamed && (e.extras == nil || e.extras.target == nil || e.extras.target.links == 0) {
				g.match(e)
			}
			if e.isRelated() {
				g.related[i] = append(g.related[i], e)
				e.extras.forgetLists()
			} else if e.at != (place{key: e.own}) {
				e.at, list.unsorted = place{key: e.own}, true
			}
		})
	}
	g.newNames = false
	for i, related := range g.related {
		for _, e := range related {
			if t := e.extras.target; t != nil {
				t.lists |= 1 << i
			}
		}
	}
}

func (x *extra) forgetLists() {
	if x.target != nil {
		x.target.lists = 0
	}
	for _, l := range x.links {
		l.target.lists = 0
	}
}

// checkLists reports the relations of e that the order of the lists contradicts.
func (g *Group) checkLists(e *entry, list int) {
	for i := range e.extras.links {
		l := &e.extras.links[i]
		l.ignored = false
		for other := range g.lists {
			wrongSide := other != list && (other < list) == l.before
			if !wrongSide || l.target.lists&(1<<other) == 0 || l.reported || g.BuiltIn(e.name) && g.BuiltIn(l.target.name) {
				continue
			}
			l.reported = true
			g.faults = append(g.faults, fault{e.label(), fmt.Errorf(
				"%q runs in the %s phase, so it cannot run %s %q, which runs in the %s phase; move one of them, or drop the relation",
				e.label(), g.ListName(list), l.verb(), l.target.name, g.ListName(other))})
		}
	}
}

// ringFound reports a ring of relations, of which e's link l is to be ignored.
func (g *Group) ringFound(e *entry, l *link, ring func() string) {
	if l.ignored = true; !l.reported {
		l.reported = true
		g.faults = append(g.faults, fault{e.label(), fmt.Errorf(
			"the callbacks' relations form a cycle: %s; drop one of them, such as that %q runs %s %q",
			ring(), e.label(), l.verb(), l.target.name)})
	}
}
