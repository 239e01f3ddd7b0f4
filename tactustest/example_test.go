package tactustest_test

import (
	"testing"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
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

// The body of a test that a fade ends, and lets the loop sleep.
func ExampleApp_AssertAsleep() {
	var t *testing.T // the test's own

	a := tactustest.Start(t, tactus.Config{Plugins: []app.Plugin{anim.Plugin}, Settings: []app.Setting{tactus.OnDemand()}})
	dialog, alpha := app.Require(a, scope.Plugin).New("dialog"), 0.0
	app.Require(a, anim.Plugin).Play(dialog, anim.Named("fade", anim.To(&alpha, 1, time.Second, motion.EaseOut)))
	a.Advance(500 * time.Millisecond)
	t.Log(a.Time.Why()) // [animation "fade"]
	a.Advance(time.Second)
	a.AssertAsleep()
}
