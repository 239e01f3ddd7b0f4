package netplay

import (
	"math/rand/v2"
	"time"
)

// playerSet has a bit for each player.
type playerSet uint8

func (s playerSet) has(player int) bool { return s>>player&1 == 1 }

func (s *playerSet) add(player int) { *s |= 1 << player }

// table is what this machine knows of the players of one match. Packets are applied to
// it as they arrive, so nothing queues, however long the app runs no frame.
type table struct {
	me     int
	layout layout
	send   func(to int, packet []byte)

	nonce    uint64 // tells this match from any other
	terms    terms
	mismatch error

	known   knowledge
	gone    playerSet // their packets are ignored
	peers   []peer    // by player; this machine's own is unused
	scratch []control

	position int64 // this machine's, in parts of a step
	claim    claim // of the newest state that was hashed here
	rounds   int   // how often packets were sent
}

// knowledge is the input that this machine holds. The owner reads a copy of it without
// the lock, since an input never changes once it is counted.
type knowledge struct {
	inputs [maxPlayers]inputs
	counts [maxPlayers]uint64
	left   playerSet // those of the gone whose count is agreed, and so final
}

// peer is another player's machine.
type peer struct {
	nonce    uint64
	agreed   bool // it has answered this match, on the same terms
	playing  bool // it has agreed too, and needs no more hellos
	heard    bool // since the last frame
	heardAt  time.Duration
	unaware  bool   // it is gone, and still sends input
	acked    uint64 // how many of our inputs it holds
	claim    claim
	gone     playerSet          // as it reports
	holdings [maxPlayers]uint64 // how many inputs it holds of those

	position     int64 // in its newest packet
	moved        bool  // a packet with that position came since the last frame
	lead, theirs int64 // ours over it, and its over us
}

// claim is the hash of the state after a confirmed step. Step 0 means none.
type claim struct {
	step uint64
	hash uint32
}

func newTable(me, players int, l layout, terms terms, send func(int, []byte)) *table {
	t := &table{me: me, layout: l, send: send, terms: terms, nonce: rand.Uint64() | 1, peers: make([]peer, players), scratch: make([]control, len(l))}
	for player := range players {
		t.known.inputs[player] = make(inputs, window*len(l))
	}
	return t
}

// remaining yields the other players who are not gone.
func (t *table) remaining(yield func(int, *peer) bool) {
	for player := range t.peers {
		if player != t.me && !t.gone.has(player) && !yield(player, &t.peers[player]) {
			return
		}
	}
}

// isReady reports whether everybody has answered or is gone.
func (t *table) isReady() bool {
	for _, p := range t.remaining {
		if !p.agreed {
			return false
		}
	}
	return t.mismatch == nil
}

// delivered returns how many of this machine's inputs all who remain hold.
func (t *table) delivered() uint64 {
	count := t.known.counts[t.me]
	for _, p := range t.remaining {
		count = min(count, p.acked)
	}
	return count
}

// dropSilent gives up on the peers who have been silent for the timeout.
func (t *table) dropSilent(now, timeout time.Duration) {
	var longest time.Duration
	for _, p := range t.remaining {
		if p.heard || !p.agreed {
			p.heard, p.heardAt = false, now
		}
		longest = max(longest, now-p.heardAt)
	}
	if longest < timeout {
		return
	}
	// If it is this machine that has gone deaf, it must not tell one of the others to
	// drop another, so it drops all that are nearly as silent at once.
	for player, p := range t.remaining {
		if now-p.heardAt > timeout/2 {
			t.drop(player)
		}
	}
}

// drop makes a player gone, and owes them a goodbye.
func (t *table) drop(player int) {
	if !t.gone.has(player) {
		t.gone.add(player)
		t.peers[player].unaware = true
	}
}

// settleLeaving fixes the last input of the gone, once all who remain report the same
// players with the same counts. From then on nobody who remains can learn of a later one.
func (t *table) settleLeaving() {
	if t.known.left == t.gone {
		return
	}
	for _, p := range t.remaining {
		if p.gone != t.gone {
			return
		}
		for player := range t.peers {
			if t.gone.has(player) && p.holdings[player] != t.known.counts[player] {
				return
			}
		}
	}
	t.known.left = t.gone
}

// partsPerStep is the resolution of a position.
const partsPerStep = 64

// moveTo sets this machine's position, and measures its lead over each peer that has sent
// a new one. It returns how many steps this machine is ahead. Both leads include the time
// in flight, which their difference cancels.
func (t *table) moveTo(position int64) (ahead float64) {
	t.position = max(t.position, position)
	var sum, peers int64
	for _, p := range t.remaining {
		if p.moved {
			p.moved, p.lead = false, t.position-p.position
		}
		sum, peers = sum+p.lead-p.theirs, peers+1
	}
	return float64(sum) / float64(2*partsPerStep*max(peers, 1))
}

// confirmable returns the last step for which the input of all is known.
func (k *knowledge) confirmable(players int) uint64 {
	last := ^uint64(0)
	for player := range players {
		if !k.left.has(player) {
			last = min(last, k.counts[player])
		}
	}
	return last
}

// fill sets a step's input to the real one, or else to a prediction.
func (k *knowledge) fill(in *stepInput, step uint64) {
	in.absent = 0
	for player, controls := range in.players {
		switch count := k.counts[player]; {
		case step <= count:
			copy(controls, k.inputs[player].at(step))
		case k.left.has(player):
			in.absent.add(player)
			clear(controls)
		default:
			for i, c := range k.inputs[player].at(count) {
				controls[i] = c.kept()
			}
		}
	}
}
