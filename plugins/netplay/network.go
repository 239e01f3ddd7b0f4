package netplay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"
	"time"
)

// Link is how packets fare in one direction of a [Network]. The zero value is perfect.
type Link struct {
	// Latency is the time in flight, which varies evenly by up to Jitter either way. So
	// packets can overtake each other.
	Latency, Jitter time.Duration
	// Loss is the share of packets that are lost, from 0 to 1.
	Loss float64
	// Burst, if above 1, makes losses come in runs of that many packets on average.
	Burst float64
	// Duplicates is the share of packets that arrive twice, from 0 to 1.
	Duplicates float64
}

// Network simulates a transport between up to four players, for tests. Its time passes
// only in [Network.Advance], and the same seed and calls always give the same deliveries.
type Network struct {
	mu        sync.Mutex
	random    *rand.Rand
	now       time.Duration
	links     [maxPlayers][maxPlayers]link
	receivers [maxPlayers]func(from int, packet []byte) error
	flying    []flight // by arrival
	spare     [][]byte
}

type link struct {
	Link
	losing bool // the last packet was lost
}

type flight struct {
	arrival  time.Duration
	from, to int
	packet   []byte
}

// NewNetwork returns a network whose links are all alike. It panics on a value that is
// out of range. Safe from any goroutine.
func NewNetwork(seed uint64, all Link) *Network {
	n := &Network{random: rand.New(rand.NewPCG(seed, 0))}
	for i := range maxPlayers * maxPlayers {
		n.SetLink(i/maxPlayers, i%maxPlayers, all)
	}
	return n
}

// SetLink changes one direction between two players, for the packets sent from now on.
// A Loss of 1 cuts it. It panics where [NewNetwork] does. Safe from any goroutine.
func (n *Network) SetLink(from, to int, l Link) {
	if !(min(l.Loss, l.Duplicates, l.Burst) >= 0 && max(l.Loss, l.Duplicates) <= 1) || min(l.Latency, l.Jitter) < 0 {
		panic(fmt.Sprintf("tactus: the link %+v; nothing may be negative, and Loss and Duplicates are shares from 0 to 1", l))
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.links[from][to] = link{Link: l}
}

// Listen passes a player's packets to receive, which is usually [Match.Receive]. Safe
// from any goroutine.
func (n *Network) Listen(player int, receive func(from int, packet []byte) error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.receivers[player] = receive
}

// Sender returns the [Config.Send] of a player. Both are safe from any goroutine.
func (n *Network) Sender(from int) func(to int, packet []byte) {
	return func(to int, packet []byte) {
		n.mu.Lock()
		defer n.mu.Unlock()
		l := &n.links[from][to]
		if l.losing = n.random.Float64() < l.chanceOfLoss(); l.losing {
			return
		}
		n.launch(l, from, to, packet)
		if n.random.Float64() < l.Duplicates {
			n.launch(l, from, to, packet)
		}
	}
}

// chanceOfLoss follows Gilbert's model of two states, whose long-run share is Loss.
func (l *link) chanceOfLoss() float64 {
	if l.Burst <= 1 || l.Loss == 1 {
		return l.Loss
	}
	odds := l.Loss / (1 - l.Loss)
	burst := max(l.Burst, odds) // a high share cannot be lost in short runs
	if l.losing {
		return 1 - 1/burst
	}
	return odds / burst
}

func (n *Network) launch(l *link, from, to int, packet []byte) {
	delay := l.Latency - l.Jitter + time.Duration(n.random.Int64N(2*int64(l.Jitter)+1))
	f := flight{arrival: n.now + max(delay, 0), from: from, to: to}
	if last := len(n.spare) - 1; last >= 0 {
		f.packet, n.spare = n.spare[last], n.spare[:last]
	}
	f.packet = append(f.packet[:0], packet...)
	n.flying = slices.Insert(n.flying, sort.Search(len(n.flying), func(i int) bool { return f.arrival < n.flying[i].arrival }), f)
}

// Advance lets time pass, and delivers the packets that arrive in it, on this goroutine.
// Safe from any goroutine.
func (n *Network) Advance(d time.Duration) {
	n.mu.Lock()
	n.now += max(d, 0)
	for len(n.flying) > 0 && n.flying[0].arrival <= n.now {
		f := n.flying[0]
		n.flying = slices.Delete(n.flying, 0, 1)
		receive := n.receivers[f.to]
		n.mu.Unlock()
		if receive != nil {
			_ = receive(f.from, f.packet) // the match counts what it refuses
		}
		n.mu.Lock()
		n.spare = append(n.spare, f.packet)
	}
	n.mu.Unlock()
}
