package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/fixedstep"
)

var arenaPlugin = app.DefineWith("arena", arenaDefaults, newArena, fixedstep.Plugin, clockplugin.Plugin, resultsPlugin)

// arena is all the rooms. It belongs to the loop, so it needs no lock, and knows
// nothing of sockets: they reach it through posts, and it answers through seats.
type arena struct {
	ctx     *app.Context
	cfg     arenaConfig
	clock   *clockplugin.Clock
	results *results

	rooms    []*room
	byName   map[roomKey]*room
	opened   int
	endings  endings
	pool     fixedstep.Pool[*room]
	draining bool

	// For other goroutines:
	drained                chan struct{} // closed once a drain has seen the last room out
	roomCount, playerCount atomic.Int64
	matches                map[outcome]*atomic.Int64
}

// outcome is how a match ended.
type outcome string

const (
	finished    outcome = "finished"
	abandoned   outcome = "abandoned"
	interrupted outcome = "interrupted"
	failed      outcome = "failed"
)

func newArena(c *app.Context, cfg arenaConfig) (*arena, error) {
	a := &arena{
		ctx: c, cfg: cfg,
		clock:   app.Require(c, clockplugin.Plugin),
		results: app.Require(c, resultsPlugin),
		byName:  map[roomKey]*room{},
		endings: endings{bySecret: map[string]*ending{}},
		pool:    fixedstep.Pool[*room]{Cores: cfg.Cores},
		drained: make(chan struct{}),
		matches: counters(finished, abandoned, interrupted, failed),
	}
	steppers := app.Require(c, fixedstep.Plugin)
	if cfg.Cores == 1 {
		a.pool.Cores = steppers.Cores()
	}
	for _, stepper := range []fixedstep.Stepper{
		{Name: "forces", Hz: forceHz, Step: a.inEachRoom((*room).applyForces)},
		{Name: "rooms", Hz: stepHz, Step: a.inEachRoom((*room).step)},
		{Name: "snapshots", Variable: true, Step: a.inEachRoom((*room).broadcast), After: a.sweep},
	} {
		if _, err := steppers.Add(stepper); err != nil {
			return nil, err
		}
	}
	// Not OnStop: the server stops first, and waits for the goodbyes that this sends.
	c.OnStopping(func(context.Context) error {
		for _, r := range a.rooms {
			a.end(r, interrupted, stopping)
		}
		a.rooms = nil
		a.drain()
		return nil
	})
	return a, nil
}

// inEachRoom returns a step that calls fn for every room, and closes those that fail.
func (a *arena) inEachRoom(fn func(*room, fixedstep.Step) error) func(fixedstep.Step) {
	return func(step fixedstep.Step) {
		err := a.pool.ForEach(a.rooms, step, fn)
		some, ok := errors.AsType[*fixedstep.ForEachError](err)
		if !ok {
			a.ctx.Report("rooms", err)
			return
		}
		for _, f := range slices.Backward(some.Failures) { // so that the indexes stay right
			r := a.rooms[f.Index]
			a.rooms = slices.Delete(a.rooms, f.Index, f.Index+1)
			a.ctx.Report("room "+r.name, f.Err)
			a.end(r, failed, roomFailed)
		}
	}
}

// sweep ends the matches that are over.
func (a *arena) sweep(fixedstep.Batch) {
	a.endings.expire(a.clock.FrameTime())
	players := 0
	a.rooms = slices.DeleteFunc(a.rooms, func(r *room) bool {
		switch {
		case r.steps == r.lastStep:
			a.end(r, finished, matchOver)
		case len(r.seats)+len(r.away) == 0:
			a.end(r, abandoned, matchOver)
		default:
			players += len(r.seats)
			return false
		}
		return true
	})
	a.roomCount.Store(int64(len(a.rooms)))
	a.playerCount.Store(int64(players))
}

// end tells a room's players the result and saves it. The caller takes r out of a.rooms.
func (a *arena) end(r *room, how outcome, why *reason) {
	result := protocol.Result{
		Type: "result", Room: r.name, Started: r.started, Ended: a.clock.FrameTime().UTC(),
		Outcome: string(how), Scores: r.scores(r.departed...),
	}
	a.endings.keep(&ending{result: result, why: why, until: result.Ended.Add(a.cfg.RejoinGrace + noticeTime)}, slices.Concat(r.seats, r.away))
	a.ctx.Report("result", send(result, r.seats...))
	for _, s := range r.seats {
		s.close(why)
	}
	if len(result.Scores) > 0 { // or else nobody stayed for as much as a step
		a.results.save(result)
	}
	a.matches[how].Add(1)
	delete(a.byName, keyOf(r.name, r.public))
	if a.draining && len(a.byName) == 0 {
		close(a.drained)
	}
}

// join seats a player in the named room, or with no name in any public one. If it
// cannot, it closes the seat with the reason.
func (a *arena) join(s *seat, name string) {
	r := a.find(name)
	switch {
	case a.draining:
		s.close(stopping)
	case r == nil && len(a.rooms) >= a.cfg.MaxRooms:
		s.close(serverFull)
	case r == nil:
		r = a.open(name)
		fallthrough
	case r.hasSpace():
		r.seats = append(r.seats, s)
	default:
		s.close(roomFull)
	}
}

// roomKey keeps the numbers of public rooms apart from the names that players choose.
type roomKey struct {
	name   string
	public bool
}

// keyOf makes one room of "Friday" and "friday", which is how a phone and a laptop
// spell the same word.
func keyOf(name string, public bool) roomKey { return roomKey{strings.ToLower(name), public} }

func (a *arena) find(name string) *room {
	if name != "" {
		return a.byName[keyOf(name, false)]
	}
	for _, r := range a.rooms {
		if r.public && r.hasSpace() && r.isWorthJoining() {
			return r
		}
	}
	return nil
}

func (a *arena) open(name string) *room {
	a.opened++
	r := &room{
		name: name, serial: a.opened, public: name == "", started: a.clock.FrameTime().UTC(),
		cfg: &a.cfg, world: world.New(a.cfg.World, rand.Uint64()),
		lastStep: stepsIn(a.cfg.MatchLength),
	}
	if r.public {
		r.name = strconv.Itoa(r.serial)
	}
	a.rooms, a.byName[keyOf(r.name, r.public)] = append(a.rooms, r), r
	return r
}

// roomState is a copy of a room's state, which any goroutine may read.
type roomState struct {
	Name    string           `json:"name"`
	Step    int              `json:"step"`
	LeftMs  int              `json:"leftMs"`
	Players []protocol.Score `json:"players"`
}

// publicRooms leaves out the others, because a room's name is all that it takes to join.
func (a *arena) publicRooms() ([]roomState, error) {
	rooms := []roomState{}
	for _, r := range a.rooms {
		if r.public {
			rooms = append(rooms, roomState{Name: r.name, Step: r.steps, LeftMs: r.leftMs(), Players: r.scores()})
		}
	}
	return rooms, nil
}

// counters returns a map that is never written again, so any goroutine may use it.
func counters[K comparable](keys ...K) map[K]*atomic.Int64 {
	m := make(map[K]*atomic.Int64, len(keys))
	for _, key := range keys {
		m[key] = new(atomic.Int64)
	}
	return m
}
