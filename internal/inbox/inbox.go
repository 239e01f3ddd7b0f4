// Package inbox holds values on their way from any goroutine to the owner.
package inbox

import (
	"fmt"
	"sync"
)

// Latest is a bounded queue for reports of state, where the newest matters
// most: when it is full, the oldest makes room. It is safe from any goroutine.
type Latest[T any] struct {
	Limit int

	mu      sync.Mutex
	values  []T
	dropped int
}

// Put adds v.
func (q *Latest[T]) Put(v T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.values) == q.Limit {
		q.values = q.values[1:]
		q.dropped++
	}
	q.values = append(q.values, v)
}

// Take empties the queue. The error says how many values were dropped since the
// last Take, if any were.
func (q *Latest[T]) Take() (values []T, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.dropped > 0 {
		err = fmt.Errorf("listeners missed the oldest %d events, because more than %d came between two ticks", q.dropped, q.Limit)
	}
	values, q.values, q.dropped = q.values, nil, 0
	return values, err
}
