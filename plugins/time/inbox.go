package timeplugin

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// ErrInboxFull is why [Inbox.Send] refuses a value.
var ErrInboxFull = errors.New("tactus: the inbox is full; send less between two ticks, or give NewInbox a higher limit")

// Receiver is who an [Inbox] belongs to, and whose name its failures carry: a
// plugin's *app.Context or, for a host, the app.
type Receiver interface {
	app.Resolver
	Report(callback string, err error)
}

// Inbox is a bounded queue of values from any goroutine to the owner. Values
// arrive in order, when a [Signal]'s handler would run: outside any frame, and in
// a pause too. Unlike a post, a value runs no frame, and does not compete for
// room with the rest of the app.
type Inbox[T any] struct {
	name    string
	limit   int
	receive func(T)
	report  func(callback string, err error)
	state   func() app.State
	signal  *Signal

	mu      sync.Mutex
	waiting []T
	dropped int
	closed  bool

	// The owner's side, which outlives a delivery that runtime.Goexit cut short.
	batch []T
	next  int
}

// NewInbox returns an inbox that holds at most limit values, and calls receive
// with each. A panic there is reported under name, and the other values still
// arrive. A plugin that calls it must depend on [Plugin]. Owner only.
func NewInbox[T any](owner Receiver, name string, limit int, receive func(T)) *Inbox[T] {
	if receive == nil || limit < 1 {
		panic(fmt.Sprintf("tactus: NewInbox(%q) needs a function that receives, and a limit of at least 1", name))
	}
	return newInbox(app.Require(owner, Plugin), owner.Report, name, limit, receive)
}

func newInbox[T any](l *Loop, report func(string, error), name string, limit int, receive func(T)) *Inbox[T] {
	b := &Inbox[T]{name: name, limit: limit, receive: receive, report: report, state: l.ctx.State}
	b.signal = l.NewSignal(name, b.Deliver)
	return b
}

// Send queues v, or fails with [ErrInboxFull] or, after Close or once Stop has
// begun, [ErrStopped]. It never blocks, and a value that it accepts arrives unless
// the inbox is closed first. Safe from any goroutine.
func (b *Inbox[T]) Send(v T) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	// Raised before the state is read, so that a Stop that begins now still delivers.
	b.signal.Raise()
	switch {
	case b.closed || b.state() >= app.Stopping:
		return ErrStopped
	case len(b.waiting) >= b.limit:
		return ErrInboxFull
	}
	b.waiting = append(b.waiting, v)
	return nil
}

// Put is Send for a sender that cannot act on an error. In a full inbox the
// oldest value makes room, and the number dropped goes to OnError. It works
// during Stop too. Safe from any goroutine.
func (b *Inbox[T]) Put(v T) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	if len(b.waiting) >= b.limit {
		clear(b.waiting[:1])
		b.waiting = b.waiting[1:]
		b.dropped++
	}
	b.waiting = append(b.waiting, v)
	b.signal.Raise()
}

// Deliver hands over the waiting values now, rather than at the next tick. Owner only.
func (b *Inbox[T]) Deliver() { b.deliverTo(b.receive) }

func (b *Inbox[T]) deliverTo(receive func(T)) {
	if dropped := b.collect(); dropped > 0 {
		b.report(b.name, fmt.Errorf("listeners missed the oldest %d events, because more than %d came between two ticks", dropped, b.limit))
	}
	if s := b.signal; !s.foreign {
		s.loop.playback.Write(seam.Reading{Source: seam.FromInbox, Text: b.name, Value: int64(len(b.batch) - b.next)})
	}
	defer func() {
		if b.next < len(b.batch) { // runtime.Goexit left values behind
			b.signal.Raise()
		}
	}()
	for b.next < len(b.batch) {
		v := b.batch[b.next]
		b.next++
		b.report(b.name, guard.Run(func() { receive(v) }))
	}
	clear(b.batch)
	b.batch, b.next = b.batch[:0], 0
}

// collect moves the waiting values to the owner's side.
func (b *Inbox[T]) collect() (dropped int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.batch = append(b.batch, b.waiting...)
	b.waiting = slices.Delete(b.waiting, 0, len(b.waiting))
	dropped, b.dropped = b.dropped, 0
	return dropped
}

// Close drops the waiting values and frees the inbox. Calling it again does
// nothing. Owner only.
func (b *Inbox[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed, b.waiting, b.dropped, b.batch, b.next = true, nil, 0, nil, 0
	b.signal.Close()
}
