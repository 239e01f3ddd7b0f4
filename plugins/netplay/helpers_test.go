package netplay_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const frame = time.Second / 60

var internet = netplay.Link{Latency: 50 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.05}

// world is a state that depends on every input and on their order.
type world struct {
	Seed, Sum uint64
	Steps     uint64
	Presses   []int
	LeftAt    [4]uint64
}

type move struct {
	presses       int
	held, present bool
	stick         input.Vector
}

func (w world) next(moves [4]move) world {
	w.Steps++
	for player := range w.Presses {
		m := moves[player]
		w.Presses[player] += m.presses
		if w.Sum = w.Sum*31 + uint64(m.presses) + uint64(int64(m.stick.X*128)*7+int64(m.stick.Y*128)*11); m.held {
			w.Sum += 5
		}
		if !m.present && w.LeftAt[player] == 0 {
			w.LeftAt[player] = w.Steps
		}
	}
	return w
}

type rules = game.Game[world, *game.View]

// machine is one player's app.
type machine struct {
	*tactustest.App
	*netplay.Match

	me       int
	cfg      app.Config
	def      *app.Def[*game.Session[world, *game.View], game.Config[*game.View]]
	session  *game.Session[world, *game.View]
	view     game.View
	saw      [][4]move // by step, in its last run
	quitAt   uint64
	failures []error
	desyncs  []netplay.Desync
	leavers  []int
	frozen   time.Duration // for how much longer it runs no frame
	owed     time.Duration
	stopped  bool

	log, recording bytes.Buffer
	stopHearing    func() // of desyncs
}

func (m *machine) rules(players int) rules {
	return rules{
		Hz: 60, Players: players,
		Initialize: func(_ context.Context, setup game.Setup) (world, error) {
			setup.Input.Bind("fire", input.Space)
			setup.Input.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
			return world{Seed: setup.Seed, Presses: make([]int, players)}, nil
		},
		Update: func(w world, f game.Frame) world {
			var moves [4]move
			for n := range players {
				p := f.Player(n)
				if moves[n] = (move{held: p.Held("fire"), present: p.Present(), stick: p.Vector("move")}); p.Pressed("fire") {
					moves[n].presses = 1
				}
			}
			if f.Number == m.quitAt {
				f.Quit()
			}
			m.saw = append(m.saw[:min(len(m.saw), int(f.Number-1))], moves)
			return w.next(moves)
		},
		Render: func(_ world, view game.View, last *game.View) { *last = view },
	}
}

func (m *machine) world() world { return m.session.State() }

// party is some machines on a simulated network.
type party struct {
	*netplay.Network

	t        *testing.T
	machines []*machine
}

// plan is what a test may change before a machine is built.
type plan struct {
	*machine

	game   rules
	config netplay.Config
}

func gather(t *testing.T, players int, seed uint64, link netplay.Link, edit func(*plan)) *party {
	t.Helper()
	p := &party{Network: netplay.NewNetwork(seed, link), t: t}
	for me := range players {
		m := &machine{me: me}
		plan := plan{m, m.rules(players), netplay.Config{Me: me, Seed: 7, Send: p.Sender(me), InputDelay: 2, MaxRollback: 8, Timeout: 5 * time.Second}}
		if edit != nil {
			edit(&plan)
		}
		m.start(t, plan)
		p.Listen(me, m.Receive)
		p.machines = append(p.machines, m)
	}
	return p
}

func (m *machine) start(t *testing.T, plan plan) {
	t.Helper()
	m.def = game.Define("test", plan.game)
	online := netplay.For(m.def)
	m.cfg.Plugins = append(m.cfg.Plugins, online)
	m.cfg.Settings = append(m.cfg.Settings, online.Configure(func(c *netplay.Config) { *c = plan.config }))
	m.cfg.OnError, m.cfg.Logger = func(err error) { m.failures = append(m.failures, err) }, slog.New(slog.NewTextHandler(&m.log, nil))
	m.App = tactustest.Start(t, m.cfg)
	m.Match, m.session = app.Require(m, online), app.Require(m, m.def)
	m.session.SetSurface(&m.view)
	m.stopHearing = m.OnDesync(func(d netplay.Desync) { m.desyncs = append(m.desyncs, d) })
	m.OnLeave(func(player int) { m.leavers = append(m.leavers, player) })
	t.Cleanup(func() {
		require.Empty(t, m.failures)
		require.Empty(t, m.desyncs)
	})
}

// frames runs n frames on each machine that is neither frozen nor stopped.
func (p *party) frames(n int) {
	for range n {
		p.Advance(frame)
		for _, m := range p.machines {
			if m.owed, m.frozen = m.owed+frame, m.frozen-frame; m.stopped || m.frozen > 0 {
				continue
			}
			m.Frame(m.owed)
			m.owed = 0
			select {
			case <-m.Done():
				m.stop(p.t)
			default:
			}
		}
	}
}

func (m *machine) stop(t *testing.T) {
	t.Helper()
	m.stopped = true
	require.NoError(t, m.Stop(context.Background()))
}

// finish runs until every machine has stopped.
func (p *party) finish() {
	p.t.Helper()
	for n := 0; slices.ContainsFunc(p.machines, func(m *machine) bool { return !m.stopped }); n++ {
		require.Less(p.t, n, 3000, "the match never ends")
		p.frames(1)
	}
}

func (m *machine) tap() {
	m.Input.KeyDown(input.Space)
	m.Input.KeyUp(input.Space)
}

// takeFailure returns the only failure so far, and forgets it.
func (m *machine) takeFailure(t *testing.T) error {
	t.Helper()
	require.Len(t, m.failures, 1)
	defer func() { m.failures = nil }()
	return m.failures[0]
}
