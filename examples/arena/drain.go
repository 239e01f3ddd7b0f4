package main

import (
	"context"
	"errors"
	"time"

	"github.com/tactus/tactus/examples/arena/protocol"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// drain turns the server unready, and returns when the last room has finished, the
// grace period is over, or ctx ends. Frames go on meanwhile.
func (s *server) drain(ctx context.Context) {
	s.advanceTo(drainingStage)
	s.log.Info("draining", "rooms", s.arena.roomCount.Load(), "grace", s.cfg.Grace)
	deadline := time.Now().Add(s.cfg.Grace)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	begin := func() {
		s.arena.drain()
		s.arena.announceShutdown(time.Until(deadline))
	}
	for errors.Is(s.loop.Post(begin), timeplugin.ErrQueueFull) && ctx.Err() == nil {
		time.Sleep(time.Second / stepHz)
	}
	select {
	case <-s.arena.drained:
		s.log.Info("drained")
	case <-ctx.Done():
		s.log.Info("ending the matches that are left", "rooms", s.arena.roomCount.Load())
	}
}

// drain refuses all later joins, and lets the matches under way finish.
func (a *arena) drain() {
	if !a.draining && len(a.byName) == 0 {
		close(a.drained)
	}
	a.draining = true
}

// announceShutdown tells the players, and has their clocks show the time that is
// really left.
func (a *arena) announceShutdown(in time.Duration) {
	for _, r := range a.rooms {
		r.closing, r.closingStep = true, r.steps+stepsIn(in)
		for _, s := range r.seats {
			if s.welcomed { // the others are told with their welcome
				a.ctx.Report("shutdown", send(r.shutdown(), s))
			}
		}
	}
}

func (r *room) shutdown() protocol.Shutdown {
	return protocol.Shutdown{Type: "shutdown", Early: r.closingStep < r.lastStep}
}
