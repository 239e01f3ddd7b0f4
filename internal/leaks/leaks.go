// Package leaks fails a package's tests if they leave a goroutine behind.
package leaks

import (
	"testing"

	"go.uber.org/goleak"
)

// Main is the body of a TestMain.
func Main(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // the runtime's own, under js
}
