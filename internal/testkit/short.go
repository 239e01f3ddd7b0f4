package testkit

import "testing"

// LongOnOneGoroutine skips a test under -short, which CI passes with -race. In such a test
// the race detector has nothing to find, and makes it ten times slower.
func LongOnOneGoroutine(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is long, and runs on one goroutine")
	}
}
