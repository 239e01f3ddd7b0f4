package netplay

import (
	"math"

	"github.com/tactus/tactus/internal/seam"
)

const checksPerSecond = 4

// checks compares the confirmed states of this machine with those of the others.
type checks struct {
	every  uint64
	recent [2 * checksPerSecond]check // a peer's hash comes late, so these wait for it
	newest claim
	theirs [maxPlayers]claim // each waits until its step is confirmed here
	failed bool
}

type check struct {
	claim
	moment seam.Moment
}

func newChecks(g seam.Game) *checks {
	c := &checks{every: uint64(math.Max(1, g.Rules().Hz/checksPerSecond))}
	for i := range c.recent {
		c.recent[i].moment = copyOfNow(g)
	}
	return c
}

func (c *checks) of(step uint64) *check { return &c.recent[step/c.every%uint64(len(c.recent))] }

// note takes in the state after each confirmed step.
func (c *checks) note(step uint64, m seam.Moment) {
	if step%c.every != 0 {
		return
	}
	c.newest = claim{step, fold(m.Hash())}
	if own := c.of(step); !c.failed { // after a failure, a listener may hold one of the moments
		own.claim = c.newest
		own.moment.CopyFrom(m)
	}
}

// compare takes a peer's newest claim. The first time that one differs, it returns this
// machine's check of that step.
func (c *checks) compare(player int, newest claim) *check {
	theirs := c.theirs[player]
	if c.failed || theirs.step > c.newest.step {
		return nil
	}
	c.theirs[player] = newest
	if own := c.of(theirs.step); own.step == theirs.step && own.step > 0 && own.hash != theirs.hash {
		c.failed = true
		return own
	}
	return nil
}
