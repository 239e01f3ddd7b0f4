package main

import (
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// A player who asked for a token and loses the connection is away: out of the
// world, but with the seat and the score kept for arena.rejoinGrace.

const (
	// maxEndings bounds the results that are kept for players who may have missed them.
	maxEndings = 10_000
	// noticeTime is added to the grace period of a result, because a connection may
	// have been broken for a while before the player notices.
	noticeTime = 10 * time.Second
)

// ticket tells a player how to come back. The token begins with the room's name,
// so the arena needs no table of seats.
func (r *room) ticket(s *seat) protocol.Ticket {
	return protocol.Ticket{Type: "ticket", Token: r.name + "." + s.secret, GraceMs: int(r.cfg.RejoinGrace.Milliseconds())}
}

// rejoin gives s the place that token stands for, or the result of its match if that
// has ended.
func (a *arena) rejoin(s *seat, token string) {
	name, secret, _ := strings.Cut(token, ".")
	for _, public := range []bool{true, false} {
		if r := a.byName[keyOf(name, public)]; r != nil && r.handOver(secret, s) {
			return
		}
	}
	if e := a.endings.bySecret[secret]; e != nil {
		a.ctx.Report("result", send(e.result, s))
		s.close(e.why)
		return
	}
	s.close(seatGone)
}

func (r *room) handOver(secret string, s *seat) bool {
	matches := func(old *seat) bool {
		return old.mayReturn() && subtle.ConstantTimeCompare([]byte(old.secret), []byte(secret)) == 1
	}
	// The old connection may still look alive, as after a change of network.
	for _, seats := range []*[]*seat{&r.seats, &r.away} {
		if i := slices.IndexFunc(*seats, matches); i >= 0 {
			old := (*seats)[i]
			old.close(replaced)
			s.name, s.secret, s.body = old.name, old.secret, old.body
			*seats = slices.Delete(*seats, i, i+1)
			r.seats = append(r.seats, s)
			return true
		}
	}
	return false
}

// mayReturn is false for a player who has no token, chose to leave or broke a rule.
func (s *seat) mayReturn() bool {
	why := s.closedFor()
	return s.secret != "" && (why == nil || why == lost || why == tooSlow)
}

// expire gives up on a player who has been away too long, and reports whether s is one.
func (r *room) expire(s *seat) bool {
	if r.steps-s.awaySince < stepsIn(r.cfg.RejoinGrace) {
		return false
	}
	r.depart(s)
	r.rosterStale = true
	return true
}

// endings is the matches that ended lately. Any of their players may have missed the
// result, since a connection can be broken and still look alive.
type endings struct {
	queue    []*ending // oldest first
	bySecret map[string]*ending
}

type ending struct {
	result  protocol.Result
	why     *reason
	secrets []string
	until   time.Time
}

func (all *endings) keep(e *ending, seats []*seat) {
	for _, s := range seats {
		if s.mayReturn() {
			e.secrets, all.bySecret[s.secret] = append(e.secrets, s.secret), e
		}
	}
	if len(e.secrets) > 0 {
		all.queue = append(all.queue, e)
	}
}

func (all *endings) expire(now time.Time) {
	for len(all.queue) > 0 && (now.After(all.queue[0].until) || len(all.queue) > maxEndings) {
		for _, secret := range all.queue[0].secrets {
			delete(all.bySecret, secret)
		}
		all.queue[0], all.queue = nil, all.queue[1:]
	}
}
