package main

import (
	"math"
	"runtime"
	"slices"

	"github.com/tactus/tactus/internal/snapshot"
)

func snapshotBenchmarks() []benchmark {
	return []benchmark{{"snapshot", "copying and hashing a game's state", benchSnapshot}}
}

const entityCount = 1000

type entity struct {
	name         string
	x, y, vx, vy float64
	hp, score    int
	team         uint8
	alive        bool
}

type flatState struct {
	step   int
	bodies [entityCount]struct {
		x, y, vx, vy float64
		hp           int32
		alive        bool
	}
}

type sliceState struct {
	step     int
	entities []entity
}

type pointerState struct {
	step     int
	entities []*entity
}

type carrier struct {
	entity
	items []int32
}

type nestedState struct {
	step     int
	carriers []carrier
}

// handSum is the hash that a careful author would write, with the snapshot's own mixing.
type handSum uint64

func (h handSum) word(w uint64) handSum {
	h = (h ^ handSum(w)) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

func (h handSum) float(f float64) handSum { return h.word(math.Float64bits(f)) }

func (h handSum) flag(set bool) handSum {
	if set {
		return h.word(1)
	}
	return h.word(0)
}

func (h handSum) entity(e *entity) handSum {
	var name uint64 // The names here fit into one word.
	for i := range len(e.name) {
		name = name<<8 | uint64(e.name[i])
	}
	h = h.word(uint64(len(e.name))).word(name).float(e.x).float(e.y).float(e.vx).float(e.vy)
	return h.word(uint64(e.hp)).word(uint64(e.score)).word(uint64(e.team)).flag(e.alive)
}

// raceSnapshot adds the rows for one state. A target of 0 is none.
func raceSnapshot[S any](t *table, name string, state *S, copyTarget, hashTarget float64, copyByHand func(to *S), hashByHand func() handSum) {
	typ, shot, to := snapshot.For[S](), new(snapshot.Shot[S]), new(S)
	take := repeat(100, func() { typ.Take(shot, state) })
	hash := repeat(100, func() { runtime.KeepAlive(typ.Hash(state)) })
	r := race(51, take, repeat(100, func() { copyByHand(to) }), hash, repeat(100, func() { runtime.KeepAlive(hashByHand()) }))
	t.within("copy, "+name, r[0], "by hand", r[1], copyTarget)
	t.within("hash, "+name, r[2], "by hand", r[3], hashTarget)
	t.atMost("allocations of both", count(allocations(take).value+allocations(hash).value), count(0))
}

func benchSnapshot(t *table) {
	flat, inSlice, behind, nested := new(flatState), new(sliceState), new(pointerState), new(nestedState)
	inSlice.entities, nested.carriers = make([]entity, entityCount), make([]carrier, entityCount)
	for i := range entityCount {
		e := entity{name: "goblin", x: float64(i), y: 2, vx: 0.5, hp: i, alive: true}
		flat.bodies[i].x, inSlice.entities[i], nested.carriers[i] = e.x, e, carrier{e, make([]int32, 4)}
		behind.entities = append(behind.entities, &e)
	}

	raceSnapshot(t, "flat data", flat, 1.5, 2, func(to *flatState) { *to = *flat }, func() handSum {
		h := handSum(0).word(uint64(flat.step))
		for i := range flat.bodies {
			b := &flat.bodies[i]
			h = h.float(b.x).float(b.y).float(b.vx).float(b.vy).word(uint64(b.hp)).flag(b.alive)
		}
		return h
	})
	raceSnapshot(t, "entities in a slice", inSlice, 2.5, 4, func(to *sliceState) {
		to.step, to.entities = inSlice.step, append(to.entities[:0], inSlice.entities...)
	}, func() handSum {
		h := handSum(0).word(uint64(inSlice.step))
		for i := range inSlice.entities {
			h = h.entity(&inSlice.entities[i])
		}
		return h
	})
	raceSnapshot(t, "entities behind pointers", behind, 12, 8, func(to *pointerState) {
		for len(to.entities) < len(behind.entities) {
			to.entities = append(to.entities, new(entity))
		}
		to.step = behind.step
		for i, e := range behind.entities {
			*to.entities[i] = *e
		}
	}, func() handSum {
		h := handSum(0).word(uint64(behind.step))
		for _, e := range behind.entities {
			h = h.entity(e)
		}
		return h
	})
	raceSnapshot(t, "entities with a slice each", nested, 0, 0, func(to *nestedState) {
		to.step, to.carriers = nested.step, slices.Grow(to.carriers[:0], entityCount)[:entityCount]
		for i := range nested.carriers {
			from, c := &nested.carriers[i], &to.carriers[i]
			c.entity, c.items = from.entity, append(c.items[:0], from.items...)
		}
	}, func() handSum {
		h := handSum(0).word(uint64(nested.step))
		for i := range nested.carriers {
			c := &nested.carriers[i]
			h = h.entity(&c.entity).word(uint64(len(c.items)))
			for _, item := range c.items {
				h = h.word(uint64(item))
			}
		}
		return h
	})
	t.note("Each state has 1,000 entities. The copies by hand reuse their memory, and do not look for shared pointers.")
}
