package callbacks

import "slices"

// graph orders the related callbacks of one list. It keeps its memory between uses.
//
// Its first nodes are the callbacks, sorted by their own keys. Each name then has two
// more, one ahead of all its callbacks and one behind them, so that a relation is one
// edge however many callbacks share the name.
type graph struct {
	entries []*entry
	edges   []edge
	nodes   int

	first, next []int32 // a node's first edge, and an edge's next from the same node; or -1
	waits       []int32 // by node, how many edges still hold it back
	ready       []int32 // a heap of the priorities of the callbacks that nothing holds back
	open        []int32 // the nodes that are placed, and whose edges have yet to be followed
	priority    []int32 // by callback
	byPriority  []int32
	sorted      []int32
	keys        []key // by callback, the key that it runs at
}

// edge says that one node runs before another.
type edge struct {
	from, to int32
	link     *link // nil between a name and its own callbacks
}

// place sorts entries and gives each its place, and reports whether any has moved.
//
// Where Order disagrees with a relation, it is the callback that states the relation
// that moves, and no further than it must. So one pass delays those that run after
// others, and a second, from the end, brings forward those that run before others.
func (g *graph) place(entries []*entry, list int, ringFound func(*entry, *link, func() string)) (moved bool) {
	if len(entries) == 0 {
		return false
	}
	slices.SortFunc(entries, func(a, b *entry) int { return a.own.compare(b.own) })
	g.entries = entries
	defer func() { g.entries = nil; clear(g.edges) }()
	for g.build(list); !g.sort(); g.build(list) {
		g.breakRings(ringFound)
	}

	step := 0
	for i, node := range g.sorted { // which runs from the last to the first
		if step--; i == 0 || g.keys[node] != g.keys[g.sorted[i-1]] {
			step = 0
		}
		if e, at := entries[node], (place{g.keys[node], step}); e.at != at {
			e.at, moved = at, true
		}
	}
	return moved
}

func (g *graph) build(list int) {
	g.edges, g.nodes = slices.Grow(g.edges[:0], 3*len(g.entries)), len(g.entries)
	for _, e := range g.entries {
		if t := e.extras.target; t != nil {
			t.node = 0
		}
	}
	for i, e := range g.entries {
		if t := e.extras.target; t != nil {
			if t.node == 0 {
				t.node, g.nodes = int32(g.nodes), g.nodes+2
			}
			g.edges = append(g.edges, edge{from: t.node, to: int32(i)}, edge{from: int32(i), to: t.node + 1})
		}
	}
	for i, e := range g.entries {
		for j := range e.extras.links {
			switch l := &e.extras.links[j]; {
			case l.ignored || l.target.lists&(1<<list) == 0:
			case l.before:
				g.edges = append(g.edges, edge{int32(i), l.target.node, l})
			default:
				g.edges = append(g.edges, edge{l.target.node + 1, int32(i), l})
			}
		}
	}
}

// sort fills sorted, from the last callback to the first, and keys. It fails on a ring.
func (g *graph) sort() bool {
	g.keys, g.byPriority = slices.Grow(g.keys[:0], len(g.entries)), g.byPriority[:0]
	for i, e := range g.entries {
		g.keys, g.byPriority = append(g.keys, e.own), append(g.byPriority, int32(i))
	}
	if !g.pass(false) {
		return false
	}
	g.byPriority, g.sorted = g.sorted, g.byPriority
	slices.Reverse(g.byPriority)
	return g.pass(true)
}

// pass takes the callbacks in the order of byPriority, but holds each back until its
// edges allow it. One that was held back takes the key of the one that it waited for.
func (g *graph) pass(backwards bool) (complete bool) {
	g.index(backwards, backwards)
	g.priority = filled(g.priority, len(g.entries), 0)
	g.sorted, g.ready, g.open = g.sorted[:0], g.ready[:0], g.open[:0]
	for priority, node := range g.byPriority {
		g.priority[node] = int32(priority)
	}
	for node := len(g.entries); node < g.nodes; node++ {
		if g.waits[node] == 0 {
			g.open = append(g.open, int32(node))
		}
	}
	g.follow(backwards, -1)

	for turn, node := range g.byPriority {
		if g.waits[node] > 0 {
			continue
		}
		for at := g.keys[node]; ; node = g.byPriority[g.popReady()] {
			g.sorted, g.keys[node] = append(g.sorted, node), at
			g.open = append(g.open, node)
			if g.follow(backwards, int32(turn)); len(g.ready) == 0 {
				break
			}
		}
	}
	return len(g.sorted) == len(g.entries)
}

// index lists the edges by the node that they leave, and counts those that enter each.
func (g *graph) index(backwards, withBefore bool) {
	g.first, g.waits = filled(g.first, g.nodes, -1), filled(g.waits, g.nodes, 0)
	g.next = filled(g.next, len(g.edges), -1)
	for i, e := range g.edges {
		if withBefore || e.link == nil || !e.link.before {
			from, to := e.ends(backwards)
			g.next[i], g.first[from] = g.first[from], int32(i)
			g.waits[to]++
		}
	}
}

func (e edge) ends(backwards bool) (from, to int32) {
	if backwards {
		return e.to, e.from
	}
	return e.from, e.to
}

// follow follows the edges of the open nodes. A callback that they free is ready if
// its turn has passed.
func (g *graph) follow(backwards bool, turn int32) {
	for len(g.open) > 0 {
		node := g.open[len(g.open)-1]
		g.open = g.open[:len(g.open)-1]
		for i := g.first[node]; i >= 0; i = g.next[i] {
			_, to := g.edges[i].ends(backwards)
			switch g.waits[to]--; {
			case g.waits[to] > 0:
			case int(to) >= len(g.entries):
				g.open = append(g.open, to)
			case g.priority[to] < turn:
				g.pushReady(g.priority[to])
			}
		}
	}
}

// pushReady and popReady are a binary heap. container/heap would allocate for each value.
func (g *graph) pushReady(priority int32) {
	h := append(g.ready, priority) //nolint:gocritic // stored below
	for i := len(h) - 1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	g.ready = h
}

func (g *graph) popReady() (least int32) {
	last := len(g.ready) - 1
	least, g.ready[0] = g.ready[0], g.ready[last]
	h := g.ready[:last]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	g.ready = h
	return least
}

func filled(s []int32, n int, value int32) []int32 {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}
