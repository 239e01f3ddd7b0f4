package tactustest_test

import (
	"testing"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

// The body of a test, in which a key is held for two seconds and nothing waits.
func Example() {
	var t *testing.T // the test's own

	a := tactustest.Start(t, tactus.Config{})
	walk, walked := a.Input.Bind("walk", input.KeyD), time.Duration(0)
	a.Time.OnFrame(tactus.Animate, func(f tactus.Frame) {
		if walk.Held() {
			walked += f.Delta
		}
	})
	a.Hold(2*time.Second, input.KeyD)
	if walked != 2*time.Second {
		t.Errorf("walked for %v, want 2s", walked)
	}
}
