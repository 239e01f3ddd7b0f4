package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// ErrTooManyTasks is why a task is refused while Config.MaxTasks are unfinished.
var ErrTooManyTasks = errors.New("tactus: the backlog of tasks is full; send fewer, or raise the schedule plugin's MaxTasks")

// Send has fn run on the loop, after the tasks sent under the same key before
// it. A key starts at most one task a frame, and keys take turns at the frame's
// Config.MaxTaskStarts. Send never blocks: it fails with [ErrTooManyTasks] or
// timeplugin.ErrStopped, or else fn runs, at the latest during Stop. Safe from
// any goroutine.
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

// startTasks gives each ready key one turn, until limit.
func (s *Scheduler) startTasks(limit int) {
	if !s.tasks.hasReady() {
		return
	}
	s.tasks.beginRound()
	for range limit {
		line, t := s.tasks.pop()
		switch {
		case line == nil:
			return
		case t.onLoop != nil:
			s.ctx.Report(line.key, guard.Run(t.onLoop))
		default:
			s.startOffLoop(line, t.offLoop)
		}
	}
}

func (s *Scheduler) startOffLoop(line *taskLine, fn func(context.Context) error) {
	ctx := s.pool.ctx
	s.pool.submit(&work{
		name:     line.key,
		ctx:      ctx,
		promised: true,
		run:      func() error { return fn(ctx) },
		done: func(err error) {
			if s.tasks.finish(line) {
				s.loop.RequestFrame()
			}
			s.reportFailure(ctx, line.key, err)
		},
	})
}

type task struct {
	onLoop  func()
	offLoop func(context.Context) error
}

// taskLine is one key's tasks. It exists while any is unfinished, and is either
// busy or ready.
type taskLine struct {
	key     string
	waiting []task
	busy    bool   // one is in the background
	round   uint64 // in which it became ready
}

type tasks struct {
	limit    int
	anyReady atomic.Bool

	mu         sync.Mutex
	lines      map[string]*taskLine
	ready      []*taskLine // in the order of their turns
	unfinished int
	round      uint64
	closed     bool
}

func (q *tasks) hasReady() bool { return q.anyReady.Load() }

func (q *tasks) push(key string, t task) (ready bool, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return false, timeplugin.ErrStopped
	case q.unfinished >= q.limit:
		return false, ErrTooManyTasks
	}
	q.unfinished++
	if line := q.lines[key]; line != nil {
		line.waiting = append(line.waiting, t)
		return false, nil
	}
	line := &taskLine{key: key, waiting: []task{t}}
	if q.lines == nil {
		q.lines = make(map[string]*taskLine)
	}
	q.lines[key] = line
	return q.lineUp(line), nil
}

// lineUp puts a line at the back for the next round, or forgets it if it is empty.
func (q *tasks) lineUp(line *taskLine) (ready bool) {
	if ready = len(line.waiting) > 0; ready {
		line.round = q.round
		q.ready = append(q.ready, line)
	} else {
		delete(q.lines, line.key)
	}
	q.anyReady.Store(len(q.ready) > 0)
	return ready
}

func (q *tasks) beginRound() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.round++
}

// pop returns the task whose turn it is, or a nil line once the round is over.
func (q *tasks) pop() (*taskLine, task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.ready) == 0 || q.ready[0].round == q.round {
		return nil, task{}
	}
	line := shift(&q.ready)
	t := shift(&line.waiting)
	if t.offLoop != nil {
		line.busy = true
		q.anyReady.Store(len(q.ready) > 0)
	} else {
		q.unfinished--
		q.lineUp(line)
	}
	return line, t
}

// finish ends a line's background task.
func (q *tasks) finish(line *taskLine) (ready bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	line.busy = false
	q.unfinished--
	return q.lineUp(line)
}

func (q *tasks) cancel(key string) (dropped int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	line := q.lines[key]
	if line == nil {
		return 0
	}
	dropped, line.waiting = len(line.waiting), nil
	q.unfinished -= dropped
	if !line.busy {
		q.ready = slices.DeleteFunc(q.ready, func(other *taskLine) bool { return other == line })
		q.lineUp(line)
	}
	return dropped
}

func (q *tasks) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
}

// shift takes the first value, and leaves no reference to it behind.
func shift[T any](values *[]T) T {
	first := (*values)[0]
	clear((*values)[:1])
	*values = (*values)[1:]
	return first
}
