package netplay_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/hosts/hostkit"
)

func TestTheLogSaysOnceWhomAMatchWaitsFor(t *testing.T) {
	p := gather(t, 3, 1, internet, nil)
	p.machines[2].frozen = time.Hour
	p.frames(600)
	log := p.machines[0].log.String()
	assert.Equal(t, 1, strings.Count(log, "the match waits"))
	assert.Contains(t, log, "players=[2]")
}

func TestTwoMachinesWithOneMeAreToldSo(t *testing.T) {
	p := gather(t, 2, 1, internet, func(p *plan) {
		send, other := p.config.Send, 1-p.me
		p.config.Me, p.config.Send = 0, func(_ int, packet []byte) { send(other, packet) }
	})
	p.Listen(1, func(_ int, packet []byte) error { return p.machines[1].Receive(1, packet) })
	p.frames(120)
	for _, m := range p.machines {
		assert.ErrorContains(t, m.takeFailure(t), "its Me is 0; give each machine its own Me")
	}
}

func TestAHiddenWindowPausesOnlyOutsideAMatch(t *testing.T) {
	p := gather(t, 2, 1, internet, nil)
	p.frames(30)
	m := p.machines[0]
	window := hostkit.NewVisibility(m.App.App, false)
	window.SetHidden(true)
	assert.False(t, m.Time.IsPaused())

	window.SetHidden(false)
	m.Leave()
	p.frames(1)
	window.SetHidden(true)
	assert.True(t, m.Time.IsPaused())
}
