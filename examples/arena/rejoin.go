package main

import (
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// A player who asked for a token and loses the connection is away: out of the
// world, but with the seat and the score kept for arena.rejoinGrace.

// ticket tells a player how to come back. The token begins with the room's name,
// so the arena needs no table of tokens.
func (r *room) ticket(s *seat) protocol.Ticket {
	return protocol.Ticket{Type: "ticket", Token: r.name + "." + s.secret, GraceMs: int(r.cfg.RejoinGrace.Milliseconds())}
}

// rejoin gives s the place that token stands for, or else closes it.
func (a *arena) rejoin(s *seat, token string) {
	name, secret, _ := strings.Cut(token, ".")
	if r := a.byName[roomKey(name)]; r == nil || !r.handOver(secret, s) {
		s.close(seatGone)
	}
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
	return true
}
