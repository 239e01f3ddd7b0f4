package offloop

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// StopTimeout bounds a stop, unless the app sets another.
	StopTimeout = 30 * time.Second
	// Grace is how long a wait goes on after its context has ended. Without it, a
	// Stop on a cancelled context would blame code that is about to return.
	Grace = 500 * time.Millisecond
	// Overtime is what all the waits of one Stop share. Without it, each service
	// that hangs would add a Grace.
	Overtime = 4 * Grace
	// minGrace still lets code finish that returns at once.
	minGrace = 10 * time.Millisecond
)

type overtimeKey struct{}

// ShareOvertime returns a context whose waits share one [Overtime].
func ShareOvertime(ctx context.Context) context.Context {
	return context.WithValue(ctx, overtimeKey{}, new(atomic.Int64))
}

// Await waits for done, until at most Grace after ctx ends. Of a shared overtime
// it takes at most half of what is left, so later waits get some too. It reports
// whether done closed.
func Await(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
	}
	grace := Grace
	if used, shared := ctx.Value(overtimeKey{}).(*atomic.Int64); shared {
		grace = min(max((Overtime-time.Duration(used.Load()))/2, minGrace), Grace)
		defer func(start time.Time) { used.Add(int64(time.Since(start))) }(time.Now())
	}
	select {
	case <-done:
		return true
	case <-time.After(grace):
		return false
	}
}
