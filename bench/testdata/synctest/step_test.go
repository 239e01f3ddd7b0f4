// Package synctest is the "step" benchmark, which needs a *testing.T for its baseline.
package synctest

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/stats"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// TestStep prints the median nanoseconds of a frame of six callbacks under Step, and
// under a ticker in a bubble.
func TestStep(t *testing.T) {
	const frames, delta = 100_000, 16 * time.Millisecond
	a, err := tactus.New(app.Config{})
	if err == nil {
		err = a.Start(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var elapsed time.Duration
	var callbacks [6]func(timeplugin.Frame)
	for i := range callbacks {
		callbacks[i] = func(f timeplugin.Frame) { elapsed += f.Delta }
		a.Time.OnFrame(timeplugin.Phase(i), callbacks[i])
	}

	stepped := func() {
		for range frames {
			a.Time.StepDuration(delta)
		}
	}
	ticked := func() {
		synctest.Test(t, func(*testing.T) {
			ticker := time.NewTicker(delta)
			defer ticker.Stop()
			for range frames {
				<-ticker.C
				for _, fn := range callbacks {
					fn(timeplugin.Frame{Delta: delta})
				}
			}
		})
	}
	var times [2][]float64
	for range 21 {
		for i, run := range []func(){stepped, ticked} {
			begin := time.Now()
			elapsed = 0
			run()
			times[i] = append(times[i], float64(time.Since(begin))/frames)
			if want := frames * delta * time.Duration(len(callbacks)); elapsed != want {
				t.Fatalf("the callbacks saw %v, not %v", elapsed, want)
			}
		}
	}
	fmt.Println(stats.Quantile(times[0], 0.5), stats.Quantile(times[1], 0.5))
}
