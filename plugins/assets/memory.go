package assets

import (
	"context"
	"math"
	"sync"
)

// memory is the limits that all of an app's loads share. An item takes from files
// and then from decoding, never the other way, so none can wait in a circle.
type memory struct {
	maxBytes        int64
	files, decoding *quota
}

func newMemory(maxBytes int64) *memory {
	const least = 1 << 20 // so that a tiny MaxBytes leaves room for a decoder's rows
	return &memory{maxBytes: maxBytes, files: newQuota(maxBytes), decoding: newQuota(max(2*min(maxBytes, math.MaxInt64/2), least))}
}

// quota is a semaphore that counts bytes.
type quota struct {
	limit int64

	mu    sync.Mutex
	used  int64
	freed chan struct{} // closed and replaced at each release
}

func newQuota(limit int64) *quota { return &quota{limit: limit, freed: make(chan struct{})} }

// acquire waits until n bytes are free. n must be at most the limit.
func (q *quota) acquire(ctx context.Context, n int64) error {
	for {
		q.mu.Lock()
		fits, freed := n <= q.limit-q.used, q.freed
		if fits {
			q.used += n
		}
		q.mu.Unlock()
		if fits {
			return nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (q *quota) release(n int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.used -= n
	close(q.freed)
	q.freed = make(chan struct{})
}
