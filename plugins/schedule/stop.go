package schedule

import (
	"context"
	"fmt"

	"github.com/tactus/tactus/internal/offloop"
)

// stop runs the accepted tasks and delivers the results of off-loop work, each as
// soon as it can, so that work which hangs holds up only its own key. All of it
// has one deadline, shortly after the end of ctx.
func (s *Scheduler) stop(ctx context.Context) error {
	s.tasks.close()
	s.pool.close()
	stopped, late := make(chan struct{}), make(chan struct{})
	defer close(stopped)
	go func() {
		if !offloop.Await(ctx, stopped) {
			close(late)
		}
	}()

	for {
		select {
		case <-late:
			return s.giveUp(ctx)
		default:
		}
		if s.startNextTask() {
			continue
		}
		s.deliverResults()
		switch {
		case s.tasks.hasReady():
			s.tasks.beginRound()
		case s.pool.isIdle():
			return s.pool.workers.Wait(ctx) // for the last goroutines to end
		default:
			select {
			case <-s.pool.finished:
			case <-late:
			}
		}
	}
}

// giveUp delivers what it can, drops the rest, and says what that was.
func (s *Scheduler) giveUp(ctx context.Context) error {
	err := s.pool.workers.Unfinished(ctx)
	dropped := s.pool.abandon(err)
	for _, e := range s.tasks.entries() {
		dropped += s.tasks.cancel(e.Name)
	}
	s.deliverResults()
	if dropped == 0 {
		return err
	}
	if err == nil {
		err = fmt.Errorf("the tasks took too long; send fewer, or give Stop more time: %w", ctx.Err())
	}
	return fmt.Errorf("%w; %d waiting tasks did not run", err, dropped)
}
