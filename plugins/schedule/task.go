package schedule

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/seam"
)

// ErrTooManyTasks is why a task is refused while Config.MaxTasks are unfinished.
var ErrTooManyTasks = errors.New("tactus: the backlog of tasks is full; send fewer, or raise the schedule plugin's MaxTasks")

// Send has fn run on the loop, after the tasks sent under the same key before
// it. A key starts at most one task a frame, and keys take turns at the frame's
// Config.MaxTaskStarts. A backlog keeps the loop at its full rate. Send never
// blocks: it fails with [ErrTooManyTasks] or timeplugin.ErrStopped, or else fn
// runs, at the latest during Stop, whose error counts the tasks that its context
// left no time for. Safe from any goroutine.
func (s *Scheduler) Send(key string, fn func()) error { return s.send(key, task{onLoop: fn}) }

// SendBackground is [Scheduler.Send] with fn off the loop. The key's next task
// waits until fn has returned. Stop ends fn's context, and its error goes to the
// app's OnError. Safe from any goroutine.
func (s *Scheduler) SendBackground(key string, fn func(context.Context) error) error {
	return s.send(key, task{offLoop: fn})
}

// CancelTasks drops the tasks of a key that have not started, and returns how
// many those were. Safe from any goroutine.
func (s *Scheduler) CancelTasks(key string) int { return s.tasks.cancel(key) }

func (s *Scheduler) send(key string, t task) error {
	if t.onLoop == nil && t.offLoop == nil {
		return fmt.Errorf("tactus: task %q has a nil function; pass one", key)
	}
	ready, err := s.tasks.push(key, t)
	if ready {
		s.loop.RequestFrame()
	}
	return err
}

// startTasks gives each ready key one turn, as far as the frame's limit allows.
func (s *Scheduler) startTasks() {
	if !s.tasks.hasReady() {
		return
	}
	s.tasks.beginRound()
	for range s.cfg.MaxTaskStarts {
		if !s.startNextTask() {
			return
		}
	}
}

// startNextTask reports false once every key has had its turn in this round.
func (s *Scheduler) startNextTask() (started bool) {
	line, t := s.tasks.pop()
	if line == nil {
		return false
	}
	seam.Of(s.ctx).Playback.Write(seam.Reading{Source: seam.FromTask})
	if t.onLoop != nil {
		s.ctx.Guard(line.key, t.onLoop)
	} else {
		s.startOffLoop(line, t.offLoop)
	}
	return true
}

func (s *Scheduler) startOffLoop(line *taskLine, fn func(context.Context) error) {
	ctx := s.pool.ctx
	s.pool.submit(&work{
		name:   line.key,
		ctx:    ctx,
		isTask: true,
		run:    func() error { return fn(ctx) },
		done: func(err error) {
			if s.tasks.finish(line) {
				s.loop.Wake()
			}
			s.reportFailure(ctx, line.key, err)
		},
	})
}
