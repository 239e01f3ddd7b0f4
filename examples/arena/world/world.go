// Package world is the game of one arena room. Players fly about, collect orbs,
// bounce off bumpers, and steal a point by dashing into each other.
//
// It has no clock, no socket and no goroutine, so the same seed and the same calls
// give the same world. [World.Step] moves it on, [World.ApplyForces] runs the wind,
// at a rate of its own, and [World.SeenBy] tells who hears of
// whom. One goroutine at a time owns a world, and worlds share nothing.
package world

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Kind is what a body is.
type Kind int

// The kinds of body.
const (
	Player Kind = iota
	Orb
	Bumper
)

// Radius returns the size of a body of kind k. Safe from any goroutine.
func (k Kind) Radius() float64 { return [...]float64{Player: 22, Orb: 10, Bumper: 56}[k] }

// Body is one round thing in a world. The fields after Motion are a player's.
type Body struct {
	ID   int
	Kind Kind
	Motion

	// Steer is where the player wants to go. Its length counts up to 1.
	Steer Vec
	Score int

	head       **Body // of the list of its cell
	nextInCell *Body
}

// World is one room's bodies and the forces on them.
type World struct {
	cfg    Config
	random *rand.Rand
	lastID int

	bodies  []*Body
	players []*Body
	grid    grid
	near    []*Body // the latest query's result

	gust Force
	calm time.Duration // until the next gust
}

// New returns a world with no players. cfg must be within the ranges that arena.yaml
// gives. Safe from any goroutine.
func New(cfg Config, seed uint64) *World {
	w := &World{cfg: cfg, random: rand.New(rand.NewPCG(seed, 0)), grid: newGrid(cfg), calm: calmTime}
	for range cfg.Bumpers {
		w.add(Bumper)
	}
	for range cfg.Orbs {
		w.add(Orb)
	}
	return w
}

// AddPlayer puts a new player somewhere in the world. Owner only.
func (w *World) AddPlayer() *Body {
	player := w.add(Player)
	w.players = append(w.players, player)
	return player
}

// RemovePlayer takes a player out of the world. Owner only.
func (w *World) RemovePlayer(player *Body) {
	is := func(b *Body) bool { return b == player }
	w.bodies, w.players = slices.DeleteFunc(w.bodies, is), slices.DeleteFunc(w.players, is)
	w.grid.fill(w.bodies)
}

// ReturnPlayer puts back a player that was removed, with the place, ID and score
// that it had. One that is in the world stays as it is. Owner only.
func (w *World) ReturnPlayer(player *Body) {
	if !slices.Contains(w.players, player) {
		w.bodies, w.players = append(w.bodies, player), append(w.players, player)
		w.grid.fill(w.bodies)
	}
}

// SeenBy returns the bodies within a player's sight, its own included. The slice
// is valid until the next call of any method. Owner only.
func (w *World) SeenBy(player *Body) []*Body { return w.within(player.Pos, w.cfg.Sight) }

func (w *World) within(p Vec, radius float64) []*Body {
	w.near = w.grid.appendNear(w.near[:0], p, radius)
	return w.near
}

func (w *World) add(kind Kind) *Body {
	b := &Body{Kind: kind}
	w.spawn(b)
	w.bodies = append(w.bodies, b)
	w.grid.fill(w.bodies)
	return b
}

// spawn gives b a new place, and a new ID so that no client glides it there. The place
// is in whole units, which a snapshot tells exactly. In a crowded world it may touch
// a bumper.
func (w *World) spawn(b *Body) {
	const tries, margin = 8, 100
	w.lastID++
	b.ID = w.lastID
	for range tries {
		b.Pos = Vec{
			margin + math.Floor(w.random.Float64()*(w.cfg.Width-2*margin)),
			margin + math.Floor(w.random.Float64()*(w.cfg.Height-2*margin)),
		}
		if !w.isBlocked(b) {
			return
		}
	}
}

func (w *World) isBlocked(b *Body) bool {
	for _, other := range w.bodies[:min(len(w.bodies), w.cfg.Bumpers)] { // the bumpers come first
		if other.Pos.sub(b.Pos).length() < Bumper.Radius()+b.Kind.Radius()+2*Player.Radius() {
			return true
		}
	}
	return false
}
