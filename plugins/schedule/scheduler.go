package schedule

import (
	"context"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin is the scheduler.
var Plugin = app.DefineWith("schedule", defaults, newScheduler, timeplugin.Plugin, clockplugin.Plugin)

// Scheduler holds an app's timers, cycles, cron jobs, tasks and off-loop work.
type Scheduler struct {
	ctx   *app.Context
	cfg   Config
	loop  *timeplugin.Loop
	clock *clockplugin.Clock
	alarm *timeplugin.Signal

	frame, frameBefore timeplugin.Frame // the last two that onFrame saw
	wallOrigin         time.Time
	hasWallOrigin      bool

	timetable      timetable
	cycles, timers batch
	tasks          tasks
	pool           pool
	startLog       startLog
}

func newScheduler(c *app.Context, cfg Config) (*Scheduler, error) {
	s := &Scheduler{ctx: c, cfg: cfg, loop: app.Require(c, timeplugin.Plugin), clock: app.Require(c, clockplugin.Plugin)}
	s.alarm = s.loop.NewSignal("schedule", s.onAlarm)
	s.timetable.sources = [...]source{Game: {s: s, on: Game}, Real: {s: s, on: Real}}
	s.tasks.limit = cfg.MaxTasks
	s.pool.init(cfg, s.loop.NewSignal("schedule", s.deliverResults))
	s.loop.OnFrame(timeplugin.Input, s.onFrame, timeplugin.Named("schedule"))
	c.OnStart(s.start)
	c.OnStopping(s.stop)
	return s, nil
}

func (s *Scheduler) start(context.Context) error {
	s.beginStartLog()
	s.pool.open()
	return nil
}

func (s *Scheduler) onFrame(f timeplugin.Frame) {
	s.frameBefore, s.frame = s.frame, f
	o, due := s.timetable.outlook(), false
	for timeline := Game; timeline <= Wall; timeline++ {
		if !o.pending[timeline] {
			continue
		}
		if now := s.now(timeline, &f); o.first[timeline] <= now {
			s.timetable.collect(timeline, now, f.Number, &s.cycles, &s.timers)
			due = true
		}
	}
	if !due && s.cycles.left() == 0 && s.timers.left() == 0 && !s.tasks.hasReady() {
		s.plan(o, s.clock.FrameTime)
		return
	}
	defer func() { s.plan(s.timetable.outlook(), s.clock.FrameTime) }() // even after a runtime.Goexit
	s.runBatch(&s.cycles)
	s.startTasks()
	s.runBatch(&s.timers)
	s.timetable.sources[Game].run()
	s.timetable.sources[Real].run()
	if s.tasks.hasReady() {
		s.loop.Wake() // a requested frame would come only at the idle rate
	}
}

func (s *Scheduler) runBatch(b *batch) {
	b.sort()
	for b.left() > 0 {
		s.runUntilPanic(b)
	}
	b.refs, b.next = b.refs[:0], 0
}

// runUntilPanic shares one recover between the callbacks, which is faster than
// one each.
func (s *Scheduler) runUntilPanic(b *batch) {
	var running item
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		if running.repeat != nil && running.repeat.kind == KindEffect {
			s.timetable.cancel(b.refs[b.next-1])
		}
		s.reportPanic(&running, guard.Recovered(value))
	}()
	for b.left() > 0 {
		r := b.refs[b.next]
		b.next++
		running.once, running.name, running.repeat = s.timetable.claim(r)
		switch {
		case running.once != nil:
			running.once()
		case running.repeat != nil:
			if s.timetable.requeue(r, running.repeat.rhythm.advance(s)) {
				running.repeat.rhythm.run()
			}
		}
	}
}

func (s *Scheduler) reportPanic(it *item, err error) {
	if it.repeat != nil {
		it.repeat.failures++
	}
	s.ctx.Report(it.label(), err)
}
