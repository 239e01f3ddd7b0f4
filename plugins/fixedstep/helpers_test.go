package fixedstep_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/tactustest"
)

const ms = time.Millisecond

func TestMain(m *testing.M) { testkit.Main(m) }

type rig struct {
	*tactustest.App

	t     *testing.T
	world *fixedstep.World
	errs  []error // what OnError got; the test must take them
}

func config(edits ...func(*fixedstep.Config)) app.Config {
	cfg := app.Config{Plugins: []app.Plugin{fixedstep.Plugin}}
	for _, edit := range edits {
		cfg.Settings = append(cfg.Settings, fixedstep.Plugin.Configure(edit))
	}
	return cfg
}

func start(t *testing.T, edits ...func(*fixedstep.Config)) *rig {
	t.Helper()
	r, cfg := &rig{t: t}, config(edits...)
	cfg.OnError = func(err error) { r.errs = append(r.errs, err) }
	t.Cleanup(func() { require.Empty(t, r.errs) })
	r.App = tactustest.Start(t, cfg)
	r.world = app.Require(r, fixedstep.Plugin)
	return r
}

func onWorker(c *fixedstep.Config) { c.Mode = fixedstep.Worker }

func policy(o fixedstep.Overrun) func(*fixedstep.Config) {
	return func(c *fixedstep.Config) { c.Overrun = o }
}

func (r *rig) add(s fixedstep.Stepper) (remove func()) {
	r.t.Helper()
	remove, err := r.world.Add(s)
	require.NoError(r.t, err)
	return remove
}

func (r *rig) step(frames int, deltaMs float64) {
	for range frames {
		r.Time.Step(deltaMs)
	}
}

func (r *rig) wait() {
	r.t.Helper()
	require.NoError(r.t, r.world.Wait(r.t.Context()))
}

// failed takes the failures so far, and returns their callbacks' names.
func (r *rig) failed() (names []string) {
	r.t.Helper()
	for _, err := range r.errs {
		var failure *app.CallbackError
		require.ErrorAs(r.t, err, &failure)
		names = append(names, failure.Callback)
	}
	r.errs = nil
	return names
}

// record is what a stepper saw.
type record struct {
	batches []fixedstep.Batch
	counts  []int
	steps   int
}

func (rec *record) stepper(hz float64) fixedstep.Stepper {
	return fixedstep.Stepper{
		Hz:   hz,
		Step: func(fixedstep.Step) { rec.steps++ },
		After: func(b fixedstep.Batch) {
			rec.batches, rec.counts = append(rec.batches, b), append(rec.counts, b.Steps)
		},
	}
}

func (r *rig) record(hz float64) *record {
	rec := new(record)
	r.add(rec.stepper(hz))
	return rec
}

// exit runs fn, which calls runtime.Goexit, and waits for it to end.
func exit(fn func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		fn()
	}()
	<-done
}
