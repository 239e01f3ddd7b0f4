// Package testkit holds what the tests of several packages share.
package testkit

import (
	"testing"

	"go.uber.org/goleak"
)

// Main is the body of a TestMain. It fails tests that leave a goroutine behind.
func Main(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // the runtime's own, under js
}
