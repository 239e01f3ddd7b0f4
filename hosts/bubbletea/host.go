package bubbletea

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/budget"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// tickMsg has the host tick the loop. The user's model never sees it.
type tickMsg struct{}

// host is the model that Bubble Tea runs. It stands above the user's root model,
// because a parent that dropped one tick message would stop the frames for good.
// Owner only.
type host struct {
	app    *tactus.App
	model  tea.Model
	driver *timeplugin.Driver
	waker  *hostkit.Waker
	feeder *feeder
	cmds   *Cmds
	budget *budget.Budget // nil without that plugin
	begun  bool           // Bubble Tea has the terminal, and has called Init

	view      tea.View
	keepsView bool // for one View, after a tick between two frames
}

func (h *host) Init() tea.Cmd {
	h.begun = true
	cmd := h.model.Init()
	h.catchUp()
	return cmd
}

func (h *host) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	if _, isTick := msg.(tickMsg); isTick {
		h.keepsView = !h.tick() && h.driver.WantsFrames()
	} else {
		if h.waker.Owed() {
			h.catchUp()
		}
		h.feeder.feed(msg)
		zone := h.app.Time.Zone("Update")
		h.model, cmd = h.model.Update(msg)
		zone.End()
	}
	if hostkit.HasQuit(h.app) {
		cmd = tea.Batch(cmd, tea.Quit)
	}
	return h, tea.Batch(append(h.cmds.take(), cmd)...)
}

// catchUp ticks ahead of the tickMsg, which may wait behind a burst of keys. So the model
// sees what it has asked for, such as a switch of state, before its next message.
func (h *host) catchUp() {
	h.driver.Tick(time.Now())
	h.waker.Wake() // for the tickMsg, which plans the next tick
}

func (h *host) tick() (ran bool) {
	h.waker.Answer()
	ran, next := h.driver.Tick(time.Now())
	h.waker.WakeAt(next)
	if h.budget != nil && h.driver.WantsFrames() {
		h.budget.Offer(time.Until(next))
	}
	return ran
}

func (h *host) View() tea.View {
	if !h.keepsView {
		defer h.app.Time.Zone("View").End()
		h.view = h.model.View()
	}
	h.keepsView = false
	return h.view
}

// filterWith keeps the host and its messages from the user's filter.
func (h *host) filterWith(filter func(tea.Model, tea.Msg) tea.Msg) func(tea.Model, tea.Msg) tea.Msg {
	return func(_ tea.Model, msg tea.Msg) tea.Msg {
		switch msg.(type) {
		case tickMsg:
			return msg
		case tea.QuitMsg:
			if hostkit.HasQuit(h.app) {
				return msg
			}
		}
		return filter(h.model, msg)
	}
}
