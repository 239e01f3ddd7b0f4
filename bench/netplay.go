package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/stats"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
)

func netplayBenchmarks() []benchmark {
	return []benchmark{
		{"netplay", "two peers at 60 Hz with 8 buttons and a stick, in simulated time", benchNetplay},
		{"rollback", "a frame that rolls 1,000 entities back by 8 steps", benchRollback},
	}
}

const matchFrame = time.Second / 60

var matchButtons = []input.Key{input.KeyA, input.KeyB, input.KeyC, input.KeyD, input.KeyE, input.KeyF, input.KeyG, input.KeyH}

type matchPeer struct {
	*tactus.App
	*netplay.Match

	stop  func()
	alpha float64
}

func (p *matchPeer) position() float64 { return float64(p.Stats().Step) + p.alpha }

func startPeers[S any](network *netplay.Network, delay int, first func() S, update func(S, game.Frame) S) (peers [2]*matchPeer) {
	def := game.Define("bench", game.Game[S, *matchPeer]{
		Hz: 60, Players: 2, Update: update,
		Initialize: func(_ context.Context, setup game.Setup) (S, error) {
			for _, key := range matchButtons {
				setup.Input.Bind(string(key), key)
			}
			setup.Input.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
			return first(), nil
		},
		Render: func(_ S, view game.View, p *matchPeer) { p.alpha = view.Alpha },
	})
	online := netplay.For(def)
	for me := range peers {
		p := new(matchPeer)
		p.App, p.stop = start(app.Config{Plugins: []app.Plugin{online}, Settings: []app.Setting{
			online.Configure(func(c *netplay.Config) { c.Me, c.Send, c.InputDelay = me, network.Sender(me), delay }),
		}})
		p.Match, peers[me] = app.Require(p, online), p
		app.Require(p, def).SetSurface(p)
		network.Listen(me, p.Receive)
	}
	return peers
}

// simulatedMatch has two restless players, whose displays are out of phase and drift apart.
type simulatedMatch struct {
	network *netplay.Network
	peers   [2]*matchPeer
	random  *rand.Rand
	skew    float64 // the lead in steps at which both peers roll back equally far

	now                  time.Duration
	interval, next, last [2]time.Duration // of each display's frames

	held   [2][8]bool
	sticks [2]struct{ at, aim input.Vector }
}

func newSimulatedMatch(seed uint64, there, back netplay.Link) *simulatedMatch {
	m := &simulatedMatch{network: netplay.NewNetwork(seed, there), random: rand.New(rand.NewPCG(seed, 1))}
	m.network.SetLink(1, 0, back)
	m.skew = float64(there.Latency-back.Latency) / 2 / float64(matchFrame)
	for me := range m.peers {
		m.interval[me] = time.Duration(float64(matchFrame) * (0.999 + 0.002*m.random.Float64()))
		m.next[me] = time.Duration(m.random.Int64N(int64(matchFrame)))
	}
	m.peers = startPeers(m.network, 2, func() int { return 0 }, func(n int, _ game.Frame) int { return n + 1 })
	return m
}

// fidget presses or releases six buttons a second, and sweeps the stick to two new places.
func (m *simulatedMatch) fidget(me int) {
	in, stick := m.peers[me].Input, &m.sticks[me]
	if i := m.random.IntN(80); i < len(matchButtons) {
		if m.held[me][i] = !m.held[me][i]; m.held[me][i] {
			in.KeyDown(matchButtons[i])
		} else {
			in.KeyUp(matchButtons[i])
		}
	}
	if m.random.IntN(30) == 0 {
		stick.aim = input.Vector{X: 2*m.random.Float64() - 1, Y: 2*m.random.Float64() - 1}
	}
	const speed = 0.1
	stick.at.X += max(-speed, min(stick.aim.X-stick.at.X, speed))
	stick.at.Y += max(-speed, min(stick.aim.Y-stick.at.Y, speed))
	check(in.Analog(input.GamepadLeftX, stick.at.X))
	check(in.Analog(input.GamepadLeftY, stick.at.Y))
}

// run plays for a span, and returns how long it took until the peers were within a step of
// each other, and stayed so for half a second.
func (m *simulatedMatch) run(span time.Duration, secondIsFrozen bool) (apart time.Duration) {
	for from := m.now; m.now < from+span; {
		me := 0
		if m.next[1] < m.next[0] {
			me = 1
		}
		m.network.Advance(m.next[me] - m.now)
		m.now, m.next[me] = m.next[me], m.next[me]+m.interval[me]
		if me == 0 || !secondIsFrozen {
			m.fidget(me)
			m.peers[me].Time.StepDuration(m.now - m.last[me])
			m.last[me] = m.now
		}
		lead := m.peers[0].position() - m.peers[1].position() + float64(m.last[1]-m.last[0])/float64(matchFrame)
		if (math.Abs(lead-m.skew) > 1 || m.peers[1].Stats().Step == 0) && m.now-from < apart+time.Second/2 {
			apart = m.now - from
		}
	}
	return apart
}

func benchNetplay(t *table) {
	link := func(latency, jitter int, loss, burst float64) netplay.Link {
		return netplay.Link{Latency: time.Duration(latency) * time.Millisecond, Jitter: time.Duration(jitter) * time.Millisecond, Loss: loss, Burst: burst}
	}
	simulateMatches(t, "50 ms, 5% lost", link(50, 5, 0.05, 0), link(50, 5, 0.05, 0), &matchTargets{0, 1.6, 1.0})
	simulateMatches(t, "20 and 80 ms, 5% lost", link(20, 5, 0.05, 0), link(80, 5, 0.05, 0), &matchTargets{0, 1.6, 1.1})
	simulateMatches(t, "100 ms, 20% lost", link(100, 20, 0.2, 0), link(100, 20, 0.2, 0), &matchTargets{0.0008, 4.7, 1.0})
	simulateMatches(t, "50 ms, 5% lost in bursts of 4", link(50, 5, 0.05, 4), link(50, 5, 0.05, 4), nil)
	t.note("Times are one way, with a jitter of 5 ms, or 20 ms at 100 ms. Bytes are without the transport's headers.")
	t.note("A burst of more than 7 packets outlasts MaxRollback and InputDelay, and has to stall the game.")
}

type matchTargets struct{ stalled, depth, together float64 }

func simulateMatches(t *table, name string, there, back netplay.Link, targets *matchTargets) {
	const matches, settling, steady, hitch = 60, 3 * time.Second, 30 * time.Second, 300 * time.Millisecond
	var stalls, bytes float64
	var repeated, rollbacks [2]float64
	var together []float64
	for seed := range uint64(matches) {
		m := newSimulatedMatch(seed, there, back)
		m.run(time.Second/2, true)
		together = append(together, float64(m.run(settling, false)))
		before := [2]netplay.Stats{m.peers[0].Stats(), m.peers[1].Stats()}
		m.run(steady, false)
		for me, p := range m.peers {
			now, was := p.Stats(), before[me]
			stalls, bytes = stalls+float64(now.Stalls-was.Stalls), bytes+float64(now.BytesSent-was.BytesSent)
			repeated[me] += float64(now.Repeated - was.Repeated)
			rollbacks[me] += float64(now.Rollbacks - was.Rollbacks)
		}
		m.run(hitch-matchFrame, true)
		together = append(together, float64(m.run(settling, false)))
		m.peers[0].stop()
		m.peers[1].stop()
	}
	const frames = 2 * matches * 60 * float64(steady/time.Second)
	a, b := repeated[0]/rollbacks[0], repeated[1]/rollbacks[1]
	depths := figure{math.Round(10*max(a, b)) / 10, fmt.Sprintf("%.1f and %.1f", a, b)}
	rows := []string{name + ": frames stalled", "  mean rollback depths", "  together after a late start or a 300 ms hitch, p95"}
	for i, ours := range []figure{percent(stalls / frames), depths, nanos(stats.Quantile(together, 0.95))} {
		if targets == nil {
			t.plain(rows[i], ours)
		} else {
			t.atMost(rows[i], ours, []figure{percent(targets.stalled), count(targets.depth), nanos(targets.together * 1e9)}[i])
		}
	}
	t.atMost("  bytes a second to each peer", count(math.Round(60*bytes/frames)), count(2000))
}
