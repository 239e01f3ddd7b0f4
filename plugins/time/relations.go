package timeplugin

import (
	"slices"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/seam"
)

// builtInNames are the callbacks of the built-in plugins, as docs/plugins.md lists them.
var builtInNames = [...]string{"input", "clock", "schedule", "animations", "fixedstep", "budget"}

// relations serves the options RunAfter, RunBefore and RunEvery.
type relations struct {
	group callbacks.Group
	// The deltas added up, while any callback has RunEvery. Only differences of the
	// sums count, so they may wrap around.
	delta, realDelta time.Duration
}

func (r *relations) init(c *app.Context, f *frames) {
	callbacks.Join(&r.group, f.phases[:], callbacks.Rules{
		ListName: func(phase int) string { return Phase(phase).String() },
		BuiltIn:  func(name string) bool { return slices.Contains(builtInNames[:], name) },
		OnTurns:  func() { r.delta, r.realDelta = r.delta+f.current.Delta, r.realDelta+f.current.RealDelta },
		Fail:     c.Report,
		Warn: func(absent, present string) {
			c.Logger().Warn("RunAfter or RunBefore names a callback that is absent; is it misspelt?", "name", absent, "nearest", present)
		},
		Absent: func(name string) {
			if slices.Contains(c.Plugins(), name) {
				c.Logger().Warn("RunAfter or RunBefore names a plugin, but takes the name that a callback was given with Named", "name", name)
			}
		},
	})
	seam.Of(c).AfterStart(r.group.Check)
}

// coverSkipped wraps a callback that has RunEvery, so that its deltas reach back to its
// last run.
func (r *relations) coverSkipped(every int, fn func(Frame)) func(Frame) {
	if every == 0 {
		return fn
	}
	delta, realDelta := r.delta, r.realDelta
	return func(f Frame) {
		f.Delta, f.RealDelta = r.delta-delta, r.realDelta-realDelta
		delta, realDelta = r.delta, r.realDelta
		fn(f)
	}
}
