package netplay_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
)

// playRandomMatch returns the machine of player 0, who always stays.
func playRandomMatch(t *testing.T, seed uint64, edit func(*plan)) *machine {
	t.Helper()
	const lastStep, lastPress = 80, 60
	random := rand.New(rand.NewPCG(seed, 1))
	within := func(ms int) time.Duration { return time.Duration(random.IntN(ms)) * time.Millisecond }
	players := 2 + random.IntN(3)
	p := gather(t, players, seed, netplay.Link{}, func(p *plan) {
		p.quitAt, p.frozen = lastStep, within(200)
		p.config.InputDelay, p.config.MaxRollback, p.config.Timeout = random.IntN(4), 4+random.IntN(9), time.Second
		edit(p)
	})
	for i := range players * players {
		p.SetLink(i/players, i%players, netplay.Link{
			Latency: within(100), Jitter: within(40), Loss: 0.25 * random.Float64(), Burst: 3 * random.Float64(), Duplicates: 0.2 * random.Float64(),
		})
	}

	// Players leave close together, which is the hard case.
	leavesAt, around := make([]uint64, players), 1+random.Uint64N(40)
	for player := 1; player < players; player++ {
		if random.IntN(3) == 0 {
			leavesAt[player] = around + random.Uint64N(8)
		}
	}
	presses, pressedAt := make([]int, players), make([]uint64, players)
	for n := 0; p.machines[0].Stats().Step < lastPress; n++ {
		require.Less(t, n, 3000, "the match stands still")
		for _, m := range p.machines {
			switch stats := m.Stats(); {
			case m.stopped || stats.Step == 0 || stats.Step > lastPress:
			case leavesAt[m.me] > 0 && stats.Step >= leavesAt[m.me]:
				if m.stopped = true; random.IntN(2) == 0 { // or else it has crashed
					m.stop(t)
				}
			case random.IntN(100) == 0 && m.owed == 0:
				m.frozen = within(300)
			case random.IntN(4) == 0:
				require.NoError(t, m.Input.Analog(input.GamepadLeftX, 2*random.Float64()-1))
			case random.IntN(3) == 0 && stats.Step > pressedAt[m.me]+1: // the game counts one press a step
				m.Input.KeyUp(input.Space)
				m.Input.KeyDown(input.Space)
				if presses[m.me], pressedAt[m.me] = presses[m.me]+1, stats.Step; random.IntN(2) == 0 {
					m.Input.KeyUp(input.Space)
				}
			}
		}
		p.frames(1)
	}
	for _, m := range p.machines {
		m.stopped = m.stopped || leavesAt[m.me] > 0
	}
	p.finish()

	offline := world{Seed: 7, Presses: make([]int, players)}
	require.Len(t, p.machines[0].saw, lastStep)
	for _, moves := range p.machines[0].saw {
		offline = offline.next(moves)
	}
	for _, m := range p.machines {
		if leavesAt[m.me] == 0 {
			require.Equal(t, offline, m.world(), "player %d's state", m.me)
			require.Equal(t, presses[m.me], offline.Presses[m.me], "player %d's presses", m.me)
			require.Zero(t, offline.LeftAt[m.me], "player %d was dropped", m.me)
			require.Zero(t, m.Stats().Refused)
		}
	}
	return p.machines[0]
}
