package schedule

import (
	"context"
	"sync"
	"sync/atomic"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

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

	previous, next *taskLine // among the ready
}

// readyLines is a queue from which any line can be removed in constant time.
// Unlike container/list, it allocates nothing for a line's next turn.
type readyLines struct{ first, last *taskLine }

func (r *readyLines) push(line *taskLine) {
	if line.previous = r.last; r.last != nil {
		r.last.next = line
	} else {
		r.first = line
	}
	r.last = line
}

func (r *readyLines) remove(line *taskLine) {
	if line.previous != nil {
		line.previous.next = line.next
	} else {
		r.first = line.next
	}
	if line.next != nil {
		line.next.previous = line.previous
	} else {
		r.last = line.previous
	}
	line.previous, line.next = nil, nil
}

type tasks struct {
	limit    int
	anyReady atomic.Bool

	mu         sync.Mutex
	lines      map[string]*taskLine
	ready      readyLines // in the order of their turns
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
		q.ready.push(line)
	} else {
		delete(q.lines, line.key)
	}
	q.anyReady.Store(q.ready.first != nil)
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
	line := q.ready.first
	if line == nil || line.round == q.round {
		return nil, task{}
	}
	q.ready.remove(line)
	t := shift(&line.waiting)
	if t.offLoop != nil {
		line.busy = true
		q.anyReady.Store(q.ready.first != nil)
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
		q.ready.remove(line)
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
