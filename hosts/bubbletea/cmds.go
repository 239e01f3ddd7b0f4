package bubbletea

import (
	"fmt"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin provides [Cmds]. [AppConfig] adds it; a plugin that sends commands depends on it.
var Plugin = app.Define("bubbletea", newCmds, timeplugin.Plugin)

const maxCmds = 4096

// Cmds carries commands to Bubble Tea from code that cannot return one: frame
// callbacks, timers, animations and budgeted work.
type Cmds struct {
	quit <-chan struct{}
	sent *timeplugin.Signal

	mu      sync.Mutex
	waiting []tea.Cmd
}

func newCmds(c *app.Context) (*Cmds, error) {
	// The signal only brings a tick about, after which the host takes the commands.
	sent := app.Require(c, timeplugin.Plugin).NewSignal("bubbletea.cmds", func() {})
	return &Cmds{quit: c.Done(), sent: sent}, nil
}

// cmdsOf gives an app without the plugin a queue that stays empty.
func cmdsOf(a app.Resolver) *Cmds {
	if cmds, ok := app.Lookup(a, Plugin); ok {
		return cmds
	}
	return new(Cmds)
}

// Send has cmd run as if Update had returned it, after the present frame if there is
// one. As with tea.Batch, commands run side by side; tea.Sequence puts them in
// order. Send never blocks, and ignores nil. It fails if 4,096 commands wait
// already, and with [timeplugin.ErrStopped] once the app has quit. Safe from any
// goroutine.
func (c *Cmds) Send(cmd tea.Cmd) error {
	if cmd == nil {
		return nil
	}
	select {
	case <-c.quit:
		return timeplugin.ErrStopped
	default:
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) == maxCmds {
		return fmt.Errorf("tactus: %d commands wait for Bubble Tea already; send fewer in a frame, or join them with tea.Batch", maxCmds)
	}
	c.waiting = append(c.waiting, cmd)
	c.sent.Raise()
	return nil
}

func (c *Cmds) take() (cmds []tea.Cmd) {
	c.mu.Lock()
	defer c.mu.Unlock()
	cmds, c.waiting = c.waiting, nil
	return cmds
}
