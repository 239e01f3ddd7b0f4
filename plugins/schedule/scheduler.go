package schedule

import (
	"context"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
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
	hooks *seam.Loop
	zones *seam.Zones
	alarm *timeplugin.Signal
	old   oldRules

	frame, frameBefore timeplugin.Frame // the last two that onFrame saw
	wallOrigin         time.Time
	hasWallOrigin      bool
	wallIsDue          bool

	timetable timetable
	pass      pass   // of the frames
	addedIn   uint64 // the frame in which or after which the last item was added
	tasks     tasks
	pool      pool
	startLog  startLog
}

func newScheduler(c *app.Context, cfg Config) (*Scheduler, error) {
	s := &Scheduler{ctx: c, cfg: cfg, loop: app.Require(c, timeplugin.Plugin), clock: app.Require(c, clockplugin.Plugin)}
	s.alarm = s.loop.NewSignal("schedule", s.onAlarm)
	s.hooks, s.zones, s.old = seam.Of(s.loop), seam.Of(c).Zones, oldRules(seam.Of(c).Playback.Before(3))
	s.hooks.Deadlines, s.pass.s = s.deadlines, s
	for on := range s.timetable.sources {
		s.timetable.sources[on] = source{on: Timeline(on), pass: &s.pass}
	}
	s.loop.OnWhy(s.causes)
	s.tasks.limit = cfg.MaxTasks
	s.pool.init(cfg, s.loop.NewSignal("off-loop work", s.deliverResults))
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
	first, p := s.timetable.firsts(), &s.pass
	s.noteFrame(f.Number)
	for on, point := range &first {
		if src := &s.timetable.sources[on]; point != never {
			if now := s.now(src); point <= now {
				p.running = true
				p.collect(src, now)
			}
		}
	}
	if !p.running && !s.tasks.hasReady() {
		s.plan(&first, s.clock.FrameTime)
		return
	}
	defer func() { // even after a runtime.Goexit
		p.end()
		first = s.timetable.firsts()
		s.plan(&first, s.clock.FrameTime)
	}()
	p.run(&p.cycles)
	s.startTasks()
	p.run(&p.timers)
	if s.tasks.hasReady() {
		s.loop.Wake() // a requested frame would come only at the idle rate
	}
}

// noteFrame tells the items of earlier frames from those that posts and input
// callbacks add in this one, before the scheduler runs.
func (s *Scheduler) noteFrame(number uint64) {
	if s.addedIn != number {
		s.addedIn, s.pass.newest = number, s.timetable.lastID
	}
}

func (s *Scheduler) reportPanic(it *item, err error) {
	if r := it.repeat; r != nil {
		if r.failures++; r.kind == KindEffect {
			s.timetable.cancel(r.effect)
		}
	}
	s.ctx.Report(it.label(), err)
}
