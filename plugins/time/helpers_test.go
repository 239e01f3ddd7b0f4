package timeplugin_test

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

const ms = time.Millisecond

func TestMain(m *testing.M) { testkit.Main(m) }

type edit = func(*timeplugin.Config)

func capAt(fps float64) edit { return func(c *timeplugin.Config) { c.MaxFPS, c.IdleFPS = fps, 0 } }

func onDemand(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 }

func settings(edits ...edit) (all []app.Setting) {
	for _, e := range edits {
		all = append(all, timeplugin.Plugin.Configure(e))
	}
	return all
}

// rig is a started app that records its frames and rate changes.
type rig struct {
	*tactustest.App
	t       *testing.T
	frames  []timeplugin.Frame
	changes []timeplugin.RateChange

	driver *timeplugin.Driver
	wakes  atomic.Int64
}

func start(t *testing.T, edits ...edit) *rig {
	t.Helper()
	return startWith(t, app.Config{Settings: settings(edits...)})
}

// startCollecting is start for tests that expect failures.
func startCollecting(t *testing.T) (*rig, *[]error) {
	t.Helper()
	errs := new([]error)
	return startWith(t, app.Config{OnError: func(err error) { *errs = append(*errs, err) }}), errs
}

func startWith(t *testing.T, cfg app.Config) *rig {
	t.Helper()
	r := &rig{App: tactustest.Start(t, cfg), t: t}
	r.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) { r.frames = append(r.frames, f) })
	r.Time.OnRate(func(c timeplugin.RateChange) { r.changes = append(r.changes, c) })
	return r
}

func (r *rig) last() timeplugin.Frame { return r.frames[len(r.frames)-1] }

func (r *rig) attach(host timeplugin.Host) *rig {
	r.t.Helper()
	host.Wake = func() { r.wakes.Add(1) }
	var err error
	r.driver, err = r.Time.Attach(host)
	require.NoError(r.t, err)
	return r
}

func (r *rig) vsync() *rig { return r.attach(timeplugin.Host{VSync: true}) }

func stamp(at time.Duration) time.Time { return time.Unix(1000, 0).Add(at) }

func (r *rig) tick(at time.Duration) (ran bool, next time.Time) { return r.driver.Tick(stamp(at)) }

// feed ticks at the given times, and returns the indices of those that ran a frame.
func (r *rig) feed(stamps []time.Duration) (ran []int) {
	for i, at := range stamps {
		if ok, _ := r.tick(at); ok {
			ran = append(ran, i)
		}
	}
	return ran
}

func refreshes(hz float64, from, span time.Duration) []time.Duration {
	stamps := make([]time.Duration, int(math.Round(hz*span.Seconds())))
	for i := range stamps {
		stamps[i] = from + time.Duration(float64(i)*float64(time.Second)/hz)
	}
	return stamps
}

// spacings returns the set of distances between neighbours.
func spacings(indices []int) map[int]bool {
	set := map[int]bool{}
	for i := 1; i < len(indices); i++ {
		set[indices[i]-indices[i-1]] = true
	}
	return set
}

func trace(t *testing.T, name string) (stamps []time.Duration) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	require.NoError(t, err)
	for line := range strings.FieldsSeq(string(text)) {
		at, err := strconv.ParseFloat(line, 64)
		require.NoError(t, err)
		stamps = append(stamps, time.Duration(at*float64(ms)))
	}
	return stamps
}

// exiting runs fn on a goroutine of its own, which exit, called once, ends.
func exiting(fn func(exit func())) {
	var owner sync.WaitGroup
	exited := false
	owner.Go(func() {
		fn(func() {
			if !exited {
				exited = true
				runtime.Goexit()
			}
		})
	})
	owner.Wait()
}
