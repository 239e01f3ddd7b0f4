package callbacks

import (
	"fmt"
	"strings"
)

// breakRings finds every ring, in one depth-first search. Of each ring it has the
// newest callback's relation ignored, which leaves the order that held before it came.
func (g *graph) breakRings(found func(*entry, *link, func() string)) {
	const unseen, done = -1, -2
	g.index(false, true)
	depth := filled(nil, g.nodes, unseen) // on the path, or one of those two
	var path []int32                      // the edge that each node on it follows is g.first[node]
	for root := range int32(g.nodes) {
		if depth[root] == unseen {
			depth[root], path = 0, append(path, root)
		}
		for len(path) > 0 {
			node := path[len(path)-1]
			if g.first[node] < 0 {
				depth[node], path = done, path[:len(path)-1]
				continue
			}
			switch e := g.edges[g.first[node]]; {
			case depth[e.to] == done || e.link != nil && e.link.ignored:
				g.first[node] = g.next[g.first[node]]
			case depth[e.to] == unseen:
				depth[e.to], path = int32(len(path)), append(path, e.to)
			default:
				keep := int(depth[e.to]) + g.breakRing(path[depth[e.to]:], found) + 1
				for _, left := range path[keep:] {
					depth[left] = unseen
				}
				path = path[:keep]
			}
		}
	}
}

// breakRing returns the index in ring of the node whose edge is ignored from now on.
func (g *graph) breakRing(ring []int32, found func(*entry, *link, func() string)) (broken int) {
	var newest *entry
	for i, node := range ring {
		if e := g.edges[g.first[node]]; e.link != nil {
			// Every edge joins a callback and a name, and the callbacks' nodes come first.
			if owner := g.entries[min(e.from, e.to)]; newest == nil || owner.own.serial > newest.own.serial {
				newest, broken = owner, i
			}
		}
	}
	found(newest, g.edges[g.first[ring[broken]]].link, func() string { return g.describe(ring) })
	return broken
}

// describe returns `"a" before "b" before "a"`.
func (g *graph) describe(ring []int32) string {
	const mostShown = 32
	var names []string
	for _, node := range ring {
		if int(node) < len(g.entries) {
			names = append(names, fmt.Sprintf("%q", g.entries[node].label()))
		}
	}
	if len(names) > mostShown {
		names = append(names[:mostShown], fmt.Sprintf("%d more", len(names)-mostShown))
	}
	return strings.Join(append(names, names[0]), " before ")
}
