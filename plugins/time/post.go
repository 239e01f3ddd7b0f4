package timeplugin

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// The reasons for which a post is refused.
var (
	ErrQueueFull = errors.New("tactus: the post queue is full; post less per frame, or raise the time plugin's MaxPosts")
	ErrStopped   = errors.New("tactus: the app has begun to stop, and takes no more work")
)

// Post has fn run on the owner at the start of the next frame, in the order
// posted. It never blocks and never loses fn: after a nil error, fn runs even in
// a pause, and at the latest during Stop, before any plugin stops. It fails
// with [ErrQueueFull] or [ErrStopped]. Safe from any goroutine, even before Start.
func (l *Loop) Post(fn func()) error {
	if fn == nil {
		return errors.New("tactus: Post with a nil function; pass one")
	}
	return l.post(fn, nil)
}

// ownerPatience is how long a Call waits before it asks whether it waits for itself.
const ownerPatience = 500 * time.Millisecond

// Call posts fn and waits for its result. A panic comes back as an
// *app.PanicError. If ctx ends first, Call returns ctx's error, and fn still
// runs. It is for any goroutine but the owner, which would wait for itself: there it
// fails after half a second, and fn does not run.
func Call[T any](ctx context.Context, l *Loop, fn func() (T, error)) (T, error) {
	var zero, value T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	var taken atomic.Bool // by the run of fn, or by the refusal
	done := make(chan error, 1)
	l.owner.Forget() // so that an app which has changed hands says so in its next turn
	if err := seam.Of(l).PostFromOutside(func(int) {
		if taken.Swap(true) {
			return
		}
		err := guard.ErrExited
		defer func() { done <- err }()
		defer l.mail.posts.zones.Begin("call", "", fn).End()
		err = guard.Try(func() (err error) {
			value, err = fn()
			return err
		})
	}); err != nil {
		return zero, err
	}
	for patience := time.After(ownerPatience); ; {
		select {
		case err := <-done:
			return value, err
		case <-ctx.Done():
			return zero, ctx.Err()
		case <-patience:
			if l.owner.IsCaller() && !taken.Swap(true) {
				return zero, errors.New("tactus: Call on the goroutine that owns the app, which would wait for itself; call the function directly, or use Post")
			}
		}
	}
}

// Posts returns how many posted functions wait for a frame, and how many posts
// have been refused so far. Safe from any goroutine.
func (l *Loop) Posts() (queued int, refused uint64) {
	l.mail.posts.mu.Lock()
	defer l.mail.posts.mu.Unlock()
	return len(l.mail.posts.incoming), l.mail.posts.refused
}

// postQueue is two slices that swap. That is faster than a channel, because a
// drain takes its whole batch under one lock.
type postQueue struct {
	zones   *seam.Zones
	waiting atomic.Bool // incoming is not empty
	batch   []func()    // the owner's side
	next    int         // outlives a drain that runtime.Goexit cut short

	mu       sync.Mutex
	incoming []func()
	limit    int
	refused  uint64
	closed   bool // written by the owner

	// own counts the posts in incoming that a playback would make again. Go cannot
	// tell which goroutine posts, so those are the ones that are made during a turn.
	own          int
	betweenTurns atomic.Bool
	recorded     bool        // OnTurn has had a listener
	inTurn       atomic.Bool // of one that is recorded or played

	quotas  [2]quota    // of the running turn: for Post, and for PostFromOutside
	counted atomic.Bool // they are not zero
}

func (q *postQueue) push(fn func(), place *int) (first bool, err error) {
	q.mu.Lock()
	switch {
	case q.closed:
		q.refused++
		err = ErrStopped
	case !q.hasRoom(place != nil):
		q.refused++
		err = ErrQueueFull
	default:
		if place != nil {
			*place = q.own
		} else if !q.betweenTurns.Load() {
			q.own++
		}
		q.incoming = append(q.incoming, fn)
		if first = len(q.incoming) == 1; first {
			q.waiting.Store(true)
		}
	}
	q.mu.Unlock()
	return first, err
}

// hasRoom takes a place in the queue, and keeps the quota of a turn that is recorded or played.
func (q *postQueue) hasRoom(fromOutside bool) bool {
	room := len(q.incoming) < q.limit
	if !q.inTurn.Load() {
		return room
	}
	quota := &q.quotas[0]
	if q.counted.Store(true); fromOutside {
		quota = &q.quotas[1]
	}
	if !room && !quota.limited {
		quota.limit, quota.limited = quota.taken, true
	}
	return room && quota.take()
}

func (q *postQueue) setClosed(closed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = closed
}

func (q *postQueue) pending() bool { return q.waiting.Load() || len(q.batch) > 0 }

// drain runs what was posted before it began.
func (q *postQueue) drain(report func(string, error)) {
	q.collect()
	q.run(report)
}

// collect moves the waiting posts to the batch, and returns its length.
func (q *postQueue) collect() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.batch) == 0 {
		q.batch, q.incoming = q.incoming, q.batch
	} else {
		q.batch = append(q.batch, q.incoming...)
		clear(q.incoming)
		q.incoming = q.incoming[:0]
	}
	q.own = 0
	q.waiting.Store(false)
	if q.recorded { // what was refused until now, the app itself did not post
		q.quotas = [2]quota{}
	}
	return len(q.batch) - q.next
}

func (q *postQueue) run(report func(string, error)) {
	for q.next < len(q.batch) {
		if err := q.runBatch(); err != nil {
			report(guard.FuncName(q.batch[q.next-1]), err)
		}
	}
	clear(q.batch)
	q.batch, q.next = q.batch[:0], 0
}

// runBatch runs until the end of the batch or the first panic.
func (q *postQueue) runBatch() (err error) {
	var zone seam.Zone
	defer func() { zone.End() }()
	defer guard.Catch(&err)
	for _, fn := range q.batch[q.next:] {
		q.next++
		zone = q.zones.Begin("post", "", fn)
		fn()
		zone.End()
	}
	return nil
}
