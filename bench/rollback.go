package main

import (
	"github.com/tactus/tactus/internal/snapshot"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
)

const rollbackDepth = 8

func restingEntities() sliceState { return sliceState{entities: make([]entity, entityCount)} }

func pushEntities(s sliceState, push float64) sliceState {
	for i := range s.entities {
		e := &s.entities[i]
		e.vx, e.vy = 0.9*e.vx+push, 0.9*e.vy-push
		e.x, e.y = e.x+e.vx, e.y+e.vy
	}
	return s
}

// distantFrames plays a match whose packets take 8 steps, and whose sticks flip in every
// frame. With no input delay every prediction is wrong, and with a long one there is none.
func distantFrames(delay int) (contender, [2]*matchPeer) {
	network := netplay.NewNetwork(1, netplay.Link{Latency: rollbackDepth * matchFrame})
	peers := startPeers(network, delay, restingEntities, func(s sliceState, f game.Frame) sliceState {
		return pushEntities(s, f.Player(0).Vector("move").X+f.Player(1).Vector("move").X)
	})
	side := 1.0
	return func() int {
		const frames = 100
		for range frames {
			network.Advance(matchFrame)
			side = -side
			for _, p := range peers {
				check(p.Input.Analog(input.GamepadLeftX, side))
				p.Time.StepDuration(matchFrame)
			}
		}
		return frames * len(peers)
	}, peers
}

// bareRollbacks restores a snapshot, and runs 8 Updates with a snapshot after each.
// Two machines take turns, since those of a match share the processor's cache too.
func bareRollbacks() contender {
	typ, frame := snapshot.For[sliceState](), 0
	var machines [2]struct {
		state  sliceState
		shots  [rollbackDepth + 1]snapshot.Shot[sliceState]
		memory snapshot.Memory
	}
	for i := range machines {
		machines[i].state = restingEntities()
		typ.Take(&machines[i].shots[0], &machines[i].state)
	}
	return repeat(200, func() {
		m, oldest := &machines[frame%len(machines)], frame/len(machines)
		typ.RestoreInto(&m.state, &m.shots[oldest%len(m.shots)], &m.memory)
		for i := range rollbackDepth {
			m.state = pushEntities(m.state, 1)
			typ.Take(&m.shots[(oldest+1+i)%len(m.shots)], &m.state)
		}
		frame++
	})
}

func benchRollback(t *table) {
	mistaken, peers := distantFrames(0)
	informed, others := distantFrames(rollbackDepth + 1)
	for _, p := range append(peers[:], others[:]...) {
		defer p.stop()
	}
	mistaken()
	before := peers[0].Stats()
	r := race(51, mistaken, informed, bareRollbacks())
	after := peers[0].Stats()
	t.plain("a frame with the same packets, and no prediction", r[1])
	t.plain("a frame that rolls back", r[0])
	t.within("  the difference", nanos(r[0].value-r[1].value), "its Updates and snapshots", r[2], 1.2)
	t.atMost("  allocations", allocations(mistaken), count(0))
	t.note("Each rollback ran %s steps again. A frame also reads and writes a packet, and runs a new step.",
		round3(float64(after.Repeated-before.Repeated)/float64(after.Step-before.Step)))
}
