package netplay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/netplay"
)

func TestAGoodbyeIsHeardAtOnceAndSilenceAfterTheTimeout(t *testing.T) {
	p := gather(t, 4, 1, internet, nil)
	a, b := p.machines[0], p.machines[1]
	p.frames(60)
	p.machines[3].stop(t)
	p.frames(30)
	assert.Equal(t, []int{3}, a.leavers)

	p.machines[2].stopped = true
	p.frames(295)
	assert.Equal(t, []int{3}, a.leavers)
	p.frames(35)
	assert.Equal(t, [][]int{{3, 2}, {3, 2}}, [][]int{a.leavers, b.leavers})
	assert.Equal(t, a.world().LeftAt, b.world().LeftAt)
	assert.Equal(t, p.machines[3].Stats().Step, p.machines[3].world().Steps, "Stop ends on a confirmed state")
}

func TestTheLastInputsOfOneWhoLeftAreRelayed(t *testing.T) {
	p := gather(t, 3, 1, internet, func(p *plan) { p.config.MaxRollback, p.config.InputDelay = 40, 20 })
	a, b, c := p.machines[0], p.machines[1], p.machines[2]
	p.frames(200)
	p.SetLink(2, 0, netplay.Link{Loss: 1})
	p.frames(50)
	c.tap()
	p.frames(200)
	c.stop(t)
	p.frames(200)
	assert.Equal(t, []int{0, 0, 1}, a.world().Presses)
	assert.Equal(t, [][]int{{2}, {2}}, [][]int{a.leavers, b.leavers})
	assert.Equal(t, a.world().LeftAt, b.world().LeftAt)
}

func TestAMachineThatGoesDeafTakesNobodyWithIt(t *testing.T) {
	for seed := range uint64(10) {
		p := gather(t, 3, seed, internet, func(p *plan) { p.config.Timeout = time.Second })
		p.frames(30)
		p.SetLink(0, 2, netplay.Link{Loss: 1})
		p.frames(10)
		p.SetLink(1, 2, netplay.Link{Loss: 1})
		p.frames(120)
		for player, want := range [][]int{{2}, {2}, {0, 1}} {
			assert.Equal(t, want, p.machines[player].leavers)
		}
	}
}

func TestAMachineThatSleptPastTheTimeoutLearnsThatItIsOut(t *testing.T) {
	p := gather(t, 2, 1, internet, nil)
	a, b := p.machines[0], p.machines[1]
	p.frames(30)
	p.SetLink(0, 1, netplay.Link{})
	b.frozen = 10 * time.Second
	p.frames(60)
	p.SetLink(0, 1, netplay.Link{Loss: 1})
	p.frames(530)
	p.SetLink(0, 1, internet)
	p.frames(40)
	assert.Equal(t, [][]int{{1}, {0}}, [][]int{a.leavers, b.leavers})
}

func lobby(p *plan) {
	p.config.Send, p.config.Seed = nil, 0
	p.game.NewMatch = func(first world, seed uint64) world {
		first.Seed = seed
		return first
	}
}

func TestAMatchBeginsFromALobbyAndAnotherFollows(t *testing.T) {
	p := gather(t, 2, 1, netplay.Link{Latency: 80 * time.Millisecond, Jitter: 70 * time.Millisecond, Loss: 0.3, Duplicates: 0.3}, lobby)
	a, b := p.machines[0], p.machines[1]
	a.tap()
	p.frames(20)
	assert.Equal(t, [][]int{{1, 0}, {0, 0}}, [][]int{a.world().Presses, b.world().Presses}, "each plays alone")
	assert.NotEqual(t, a.world().Seed, b.world().Seed)

	for round, seed := range []uint64{5, 5, 6, 7, 7} {
		require.NoError(t, a.Begin(0, seed, p.Sender(0)))
		p.frames([]int{600, 1, 0, 30, 0}[round])
		if a.tap(); round == 0 {
			assert.Equal(t, []any{true, world{Seed: 5, Presses: []int{0, 0}}}, []any{a.Stats().Waiting, a.world()})
		}
		require.NoError(t, b.Begin(1, seed, p.Sender(1)))
		p.frames(60)
		b.tap()
		p.frames(60)
		for _, m := range p.machines {
			assert.Equal(t, []any{seed, []int{0, 1}, [4]uint64{}}, []any{m.world().Seed, m.world().Presses, m.world().LeftAt}, "round %d", round)
			assert.Equal(t, m.Stats().Step, m.world().Steps)
		}
	}

	confirmed := a.Stats().Confirmed
	a.Leave()
	assert.Equal(t, confirmed, a.world().Steps)
	a.tap()
	b.leavers = nil
	p.frames(60)
	assert.InDelta(t, confirmed+60, a.world().Steps, 1, "it plays on alone")
	assert.Equal(t, []int{1, 1}, a.world().Presses)
	assert.Equal(t, []int{0}, b.leavers)
}

func TestALobbyNeedsNewMatchIfTheFirstStateIsRandom(t *testing.T) {
	p := gather(t, 2, 1, internet, func(p *plan) { p.config.Send, p.config.Seed = nil, 0 })
	assert.NotEqual(t, p.machines[0].world().Seed, p.machines[1].world().Seed, "a game on the couch is random")
	for _, m := range p.machines {
		require.NoError(t, m.Begin(m.me, 9, p.Sender(m.me)))
	}
	p.frames(120)
	for _, m := range p.machines {
		assert.ErrorContains(t, m.takeFailure(t), "Game.NewMatch")
	}
}

func TestAnyOtherLobbyNeedsNoNewMatch(t *testing.T) {
	p := gather(t, 2, 1, internet, func(p *plan) {
		p.config.Send, p.config.Seed = nil, 0
		p.setUp(func(w *world, _ game.Setup) { w.Seed = 0 })
	})
	p.frames(10)
	for _, m := range p.machines {
		assert.ErrorContains(t, m.Begin(2, 9, p.Sender(m.me)), "Me is 2")
		assert.ErrorContains(t, m.Begin(0, 9, nil), "send is nil")
		require.NoError(t, m.Begin(m.me, 9, p.Sender(m.me)))
	}
	p.frames(60)
	assert.Greater(t, p.machines[0].Stats().Confirmed, uint64(40))
}

func TestUpdateCanLeave(t *testing.T) {
	p := gather(t, 2, 1, internet, func(p *plan) {
		p.after(func(_ *world, f game.Frame) {
			if p.me == 0 && f.Player(1).Pressed("fire") {
				p.Leave()
			}
		})
	})
	p.frames(30)
	p.machines[1].tap()
	p.frames(30)
	assert.Equal(t, []int{0}, p.machines[1].leavers)
	assert.Greater(t, p.machines[0].world().Steps, p.machines[0].Stats().Confirmed+20)
}
