package bubbletea

import (
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// tickMsg has the host tick the loop. The user's model never sees it.
type tickMsg struct{}

// pump turns the loop's wakes and deadlines into messages. Program.Send waits for
// Update, so the owner cannot call it; and a goroutine or tea.Tick for each wake
// would pile up ticks. So one goroutine sends them, one at a time.
type pump struct {
	woken    chan struct{}
	deadline *time.Timer
}

func newPump() *pump {
	p := &pump{woken: make(chan struct{}, 1), deadline: time.NewTimer(time.Hour)}
	p.deadline.Stop()
	return p
}

// wake never blocks. Safe from any goroutine.
func (p *pump) wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// wakeAt replaces the one deadline. The zero time leaves none.
func (p *pump) wakeAt(next time.Time) {
	if next.IsZero() {
		p.deadline.Stop()
	} else {
		p.deadline.Reset(time.Until(next))
	}
}

// start sends ticks to program, and has it quit once quit is closed. Call stop
// after the program's Run has returned, which ends a Send that still waits.
func (p *pump) start(program *tea.Program, quit <-chan struct{}) (stop func()) {
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-quit:
				program.Send(tea.QuitMsg{})
				return
			case <-p.woken:
			case <-p.deadline.C:
			}
			program.Send(tickMsg{})
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
