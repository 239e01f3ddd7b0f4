package callbacks

import "slices"

// cadence shares out each run of n frames among the callbacks that run in one of them.
type cadence struct {
	n       int
	members [][]*entry // by frame number, modulo n; grown as needed
	count   int

	// No share has fewer members than level, and those before cursor have more.
	level, cursor int
}

// turn is a callback's share of a cadence.
type turn struct {
	cadence      *cadence // nil for a callback of every frame
	list         *table
	share, index int // in members
}

func (c *cadence) shareOf(frame uint64) int { return int((frame - 1) % uint64(c.n)) }

func (t turn) isIn(frame uint64) bool { return t.cadence.shareOf(frame) == t.share }

// emptiest returns a share that has the fewest members.
func (c *cadence) emptiest() int {
	for ; ; c.cursor++ {
		if c.cursor == c.n {
			c.cursor, c.level = 0, c.level+1
		}
		if c.cursor == len(c.members) {
			c.members = append(c.members, nil)
		}
		if len(c.members[c.cursor]) <= c.level {
			return c.cursor
		}
	}
}

func (g *Group) giveTurn(list *table, e *entry, n int) {
	i := slices.IndexFunc(g.cadences, func(c *cadence) bool { return c.n == n })
	if i < 0 {
		i, g.cadences = len(g.cadences), append(g.cadences, &cadence{n: n})
	}
	c := g.cadences[i]
	share := c.emptiest()
	e.extra().turn = turn{cadence: c, list: list, share: share, index: len(c.members[share])}
	c.members[share] = append(c.members[share], e)
	c.count++
}

func (g *Group) endTurn(e *entry) {
	t, c := e.extras.turn, e.extras.turn.cadence
	e.extras.turn = turn{}
	if last := popLast(&c.members[t.share]); last != e {
		c.members[t.share][t.index], last.extras.turn.index = last, t.index
	}
	if left := len(c.members[t.share]); left < c.level || left == c.level && t.share < c.cursor {
		c.level, c.cursor = left, t.share
	}
	if c.count--; c.count == 0 {
		g.cadences = slices.DeleteFunc(g.cadences, func(other *cadence) bool { return other == c })
	}
	if len(g.cadences) == 0 {
		for _, list := range g.lists {
			list.resting = list.resting[:0]
		}
	}
}

// dealTurns works out which callbacks rest in this frame. It visits only those that do not.
func (g *Group) dealTurns() {
	if len(g.cadences) == 0 {
		return
	}
	for _, list := range g.lists {
		list.resting = append(list.resting[:0], list.periodic...)
	}
	for _, c := range g.cadences {
		if share := c.shareOf(g.frame); share < len(c.members) {
			for _, e := range c.members[share] {
				if e.slot == nil {
					e.extras.turn.list.resting.clear(e.index)
				}
			}
		}
	}
}

// bitset is a set of indexes. It ends at its last word that was ever set.
type bitset []uint64

// word returns the 64 bits among which i is.
func (b bitset) word(i int) uint64 {
	if i/64 >= len(b) {
		return 0
	}
	return b[i/64]
}

func (b bitset) has(i int) bool { return b.word(i)&(1<<(i%64)) != 0 }

func (b bitset) clear(i int) { b[i/64] &^= 1 << (i % 64) }

func (b *bitset) set(i int) {
	for i/64 >= len(*b) {
		*b = append(*b, 0)
	}
	(*b)[i/64] |= 1 << (i % 64)
}
