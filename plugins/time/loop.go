package timeplugin

import (
	"context"
	"sync/atomic"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// Plugin is the frame loop. tactus.New adds it to every app.
var Plugin = app.DefineWith("time", defaults, newLoop)

// Loop runs an app's frames. The package's comment is a guide to it.
type Loop struct {
	door

	// Each part owns its state, and none knows the Loop. Driver.tick and Loop.step
	// pass values between them.
	ctx     *app.Context
	owner   *seam.Owner
	entered bool        // a tick or a step is under way
	quit    atomic.Bool // ctx.Done, without the trip to memory
	clock   appClock    // what the app's clock shows
	time    timeline    // how much time has passed
	demand  demand      // whether frames are wanted
	mail    mailbox     // what waits for the owner
	frames  frames      // what runs in a frame
	rate    rateControl // how often frames run
	cfg     Config

	playback *seam.Playback
	audience audience // the host's side of a recording that is shown

	relations relations // in which order, and in which frames, its callbacks run
}

func newLoop(c *app.Context, cfg Config) (*Loop, error) {
	l := &Loop{ctx: c, owner: seam.Of(c).Owner, cfg: cfg, clock: newAppClock(c.Clock()), time: timeline{scale: 1}}
	seam.Of(l).LoopCalls = calls{l}
	l.playback = seam.Of(c).Playback
	l.audience.posts.limit, l.audience.posts.zones = cfg.MaxPosts, seam.Of(c).Zones
	l.demand.init(cfg)
	l.mail.init(c, cfg.MaxPosts, &l.time.timing)
	l.frames.report, l.mail.between.frames = c.Report, &l.frames
	l.frames.meter.init(c, &l.clock)
	l.relations.init(c, &l.frames)
	if _, mock := l.clock.mock(); mock {
		cfg.Adaptive.Floor = 0 // a mock's jumps would all look like late frames
		l.clock.markAlways = true
	}
	if err := l.rate.init(c, cfg, l.mail.link.requestTick); err != nil {
		return nil, err
	}
	l.rate.heat.readings = newInbox(l, c.Report, "ReportThermal", maxThermalReadings, l.rate.noteHeat)

	l.owner.OnQuit(func() {
		l.quit.Store(true)
		l.mail.link.wakeHost()
	})
	c.OnStopping(func(context.Context) error {
		l.mail.posts.setClosed(true)
		l.audience.posts.setClosed(true)
		l.playback.Hosted.Store(false)
		l.audience.posts.drain(c.Report)
		l.frames.end()
		l.mail.deliverSignals()
		l.mail.deliverPosts()
		l.mail.flushSignals()
		return nil
	})
	c.OnStop(func(context.Context) error {
		l.mail.flushSignals() // those that other plugins raised as they stopped
		l.mail.link.detach(l.mail.link.current())
		return nil
	})
	return l, nil
}

// enter claims the loop for one call that runs user code. The caller defers
// leave, so that a runtime.Goexit in a callback, which is what a failed test
// assertion does, leaves the loop usable. The next call ends the frame that it cut short.
func (l *Loop) enter(call string) {
	outermost, state := l.owner.Enter(), l.ctx.State()
	if outermost && state == app.Started {
		l.entered = true
		return
	}
	l.owner.Leave()
	switch {
	case state < app.Started:
		panic("tactus: " + call + " before Start; frames run only between Start and Stop")
	case state > app.Started:
		panic("tactus: " + call + " after Stop; frames run only between Start and Stop")
	default:
		panic("tactus: " + call + " inside a callback, or while Run drives the app; frames do not nest, so use Post or Wake")
	}
}

func (l *Loop) leave() {
	l.entered = false
	l.owner.Leave()
}

// noteEarlyQuit is for a Quit before Start, which runs no hook.
func (l *Loop) noteEarlyQuit() {
	select {
	case <-l.ctx.Done():
		l.quit.Store(true)
	default:
	}
}
