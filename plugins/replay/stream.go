package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
)

// The limits at which a recording ends early.
var (
	ErrFellBehind = errors.New("the writer fell behind; use a faster one, or raise the replay plugin's MaxBuffered")
	ErrTooLong    = errors.New("it has reached its size limit, and is whole up to there; for a longer one, raise the replay plugin's MaxBytes")
)

const (
	// flushDelay is about what a crash can lose.
	flushDelay = 100 * time.Millisecond
	flushBytes = 64 << 10
)

// stream buffers a file's first line and its records for a writer on another goroutine,
// so that the loop never waits.
type stream struct {
	limit  int
	failed func() // called once, from any goroutine
	group  offloop.Group
	some   chan struct{} // there are bytes to write
	hurry  chan struct{} // write them now: there are many, or they are the last
	wrote  chan struct{} // a batch is written
	done   chan struct{} // closed when the writer has returned for good

	mu      sync.Mutex
	waiting []byte
	writing int // bytes that the writer has taken
	closed  bool
	err     error
}

// newStream starts writing to w, and calls release when it is done with it.
func newStream(w io.Writer, release func() error, limit int, failed func()) *stream {
	s := &stream{limit: limit, failed: failed, some: make(chan struct{}, 1), hurry: make(chan struct{}, 1)}
	s.wrote, s.done = make(chan struct{}, 1), make(chan struct{})
	s.group.Go("the recording's writer", func() {
		defer close(s.done)
		err := errors.New("the writer ended its goroutine instead of returning")
		defer func() { s.fail(errors.Join(err, release())) }()
		err = guard.Try(func() error { return s.drain(w) })
	})
	return s
}

// write queues whole records, or else ends the stream.
func (s *stream) write(records []byte) {
	s.mu.Lock()
	before := len(s.waiting)
	after, closed := before+len(records), s.closed
	fits := s.writing+after <= s.limit
	if fits && !closed {
		s.waiting = append(s.waiting, records...)
	}
	s.mu.Unlock()

	if !fits && !closed {
		s.fail(ErrFellBehind)
	}
	if before == 0 {
		notify(s.some)
	}
	if many := min(flushBytes, s.limit/4); before < many && after >= many {
		notify(s.hurry)
	}
}

func notify(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *stream) drain(w io.Writer) error {
	delay := time.NewTimer(flushDelay)
	defer delay.Stop()
	var batch []byte
	firstRecord := len(firstLine)
	for closed := false; !closed; {
		delay.Stop() // an app at rest arms no timer
		<-s.some
		delay.Reset(flushDelay)
		select {
		case <-delay.C:
		case <-s.hurry:
		}

		s.mu.Lock()
		batch, s.waiting, closed = s.waiting, batch[:0], s.closed
		s.writing = len(batch)
		s.mu.Unlock()
		if len(batch) == 0 {
			continue
		}
		seal(batch[firstRecord:])
		firstRecord = 0
		if n, err := w.Write(batch); err != nil {
			return err
		} else if n < len(batch) {
			return io.ErrShortWrite
		}
		s.mu.Lock()
		s.writing = 0
		s.mu.Unlock()
		notify(s.wrote)
	}
	return nil
}

// fail ends the stream with err, unless that is nil. What was queued is still
// written, so the file plays up to there.
func (s *stream) fail(err error) {
	if err == nil {
		return
	}
	s.mu.Lock()
	first := s.err == nil
	if first {
		s.err = fmt.Errorf("the recording ended early: %w", err)
	}
	s.mu.Unlock()
	s.close()
	if first {
		s.failed()
	}
}

func (s *stream) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	notify(s.some)
	notify(s.hurry)
}

func (s *stream) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// flush waits until all that is queued has been written.
func (s *stream) flush(ctx context.Context) error {
	for {
		s.mu.Lock()
		left := len(s.waiting) + s.writing
		s.mu.Unlock()
		if left == 0 {
			return s.failure()
		}
		notify(s.hurry)
		select {
		case <-s.wrote:
		case <-s.done:
			return s.failure()
		case <-ctx.Done():
			return fmt.Errorf("the recording's writer has not finished: %w", ctx.Err())
		}
	}
}

// finish writes the rest and waits for the writer.
func (s *stream) finish(ctx context.Context) error {
	s.close()
	hung := s.group.Wait(ctx)
	return errors.Join(s.failure(), hung)
}
