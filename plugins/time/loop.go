package timeplugin

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/benbjohnson/clock"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/nanos"
)

// Plugin is the frame loop. tactus.New adds it to every app.
var Plugin = app.DefineWith("time", defaults, newLoop)

// Loop runs an app's frames.
type Loop struct {
	ctx    *app.Context
	cfg    Config
	report func(callback string, err error)

	clock       app.Clock
	systemClock bool
	origin      time.Time // of MeasureClock

	phases     [phaseCount]callbacks.List[Frame]
	frame      Frame // written by the owner, under snapshotMu
	snapshotMu sync.Mutex
	frameOpen  bool // between a frame's start and its end, which may be two calls

	scale      float64
	scaleCarry nanos.Carry
	stepCarry  nanos.Carry // for Step's milliseconds

	hostTime time.Duration // the sum of the gaps between ticks
	stepped  time.Duration // the sum of the steps
	epoch    time.Duration // now() at Uptime 0

	posts   postQueue
	signals signals
	demand  demand
	link    hostLink
	rates   rates
	heat    heat
	meter   meter
}

func newLoop(c *app.Context, cfg Config) (*Loop, error) {
	l := &Loop{ctx: c, cfg: cfg, report: c.Report, clock: c.Clock(), scale: 1}
	l.systemClock = reflect.TypeOf(l.clock) == reflect.TypeOf(clock.New())
	l.origin = l.clock.Now()
	l.posts.limit = cfg.MaxPosts
	l.signals.deadline = nanos.Never
	l.initMeter()
	l.initHeat()
	if err := l.initRates(); err != nil {
		return nil, err
	}

	c.OnQuit(l.link.wakeHost)
	c.OnStopping(func(context.Context) error {
		l.posts.close()
		l.endFrame()
		l.deliverSignals()
		l.posts.drain(l.report)
		l.settleSignals()
		return nil
	})
	c.OnStop(func(context.Context) error {
		l.settleSignals() // those that other plugins raised as they stopped
		l.link.detach(l.link.current())
		return nil
	})
	return l, nil
}

// mockClock returns the app's clock if that is a clock.Mock, or wraps one.
func (l *Loop) mockClock() (clock.Clock, bool) {
	mock, ok := l.clock.(interface {
		clock.Clock
		Add(time.Duration)
	})
	return mock, ok
}

// now is the loop's own timeline, on which ticks and steps both count.
func (l *Loop) now() time.Duration { return nanos.Add(l.hostTime, l.stepped) }

// Uptime returns the unscaled time since the first frame, as of the latest tick
// or step. In a frame it equals the frame's Uptime; in a pause or a sleep it
// goes on. Owner only.
func (l *Loop) Uptime() time.Duration {
	if l.frame.Number == 0 {
		return 0
	}
	return l.now() - l.epoch
}

// Frame returns the frame that is running, or else the last one. Owner only.
func (l *Loop) Frame() Frame { return l.frame }

// Snapshot is [Loop.Frame] behind a lock. Safe from any goroutine.
func (l *Loop) Snapshot() Frame {
	l.snapshotMu.Lock()
	defer l.snapshotMu.Unlock()
	return l.frame
}
