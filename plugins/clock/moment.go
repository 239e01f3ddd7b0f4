package clockplugin

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/timer"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Due says that the pending moment has come.
type Due struct {
	At  time.Time // the moment that was set
	Now time.Time // the reading that found it due
}

type moment struct {
	at      time.Time
	pending bool
	alarm   *timeplugin.Signal
	due     *app.Event[Due]
}

func (k *Clock) initMoment() {
	k.moment.alarm = k.loop.NewSignal("OnDue", k.onAlarm)
	k.moment.due = app.NewEvent[Due](k.ctx, "due")
	k.loop.OnFrame(timeplugin.Input, k.onFrame, timeplugin.Named("clock"), timeplugin.RunBefore("schedule"))
}

// SetMoment sets the one pending moment, in place of any other. Listeners hear
// of it once: in the first frame at or after it, for which a sleeping loop
// wakes, or between ticks in a pause. A moment in the past is not delivered
// from inside this call either. Owner only.
func (k *Clock) SetMoment(at time.Time) {
	k.moment.at, k.moment.pending = at.Round(0), true
	k.rearm()
}

// CancelMoment drops the pending moment, and reports whether there was one.
// Owner only.
func (k *Clock) CancelMoment() bool {
	was := k.moment.pending
	k.moment.at, k.moment.pending = time.Time{}, false
	k.moment.alarm.Cancel()
	return was
}

// Moment returns the pending moment, if there is one. Owner only.
func (k *Clock) Moment() (at time.Time, pending bool) { return k.moment.at, k.moment.pending }

// OnDue adds a listener for the pending moment. Owner only, as is remove.
func (k *Clock) OnDue(listener func(Due)) (remove func()) { return k.moment.due.On(listener) }

// Poke takes a new reading, and delivers the pending moment now if it is due.
// Owner only.
func (k *Clock) Poke() {
	if hooks := seam.Of(k.ctx); hooks.InTurn() && k.ctx.State() == app.Started {
		hooks.Playback.Miss("the reading that Clock.Poke or Advance took inside a callback")
	}
	k.poke()
}

func (k *Clock) poke() {
	k.reading.taken = false
	k.deliverIfDue()
	k.rearm()
}

func (k *Clock) onFrame(timeplugin.Frame) {
	if k.jumpsHeard && k.jumped.Listeners() > 0 {
		k.FrameTime()
	}
	k.deliverIfDue()
}

func (k *Clock) deliverIfDue() {
	if !k.moment.pending {
		return
	}
	if due := (Due{At: k.moment.at, Now: k.FrameTime()}); !due.Now.Before(due.At) {
		k.CancelMoment()
		k.moment.due.Emit(due)
	}
}

// onAlarm asks for a frame to deliver the moment, so that a recording has it in
// that frame. In a pause no frame comes, so it delivers the moment itself.
func (k *Clock) onAlarm() {
	switch {
	case !k.moment.pending:
	case k.now().Before(k.moment.at):
		k.rearm()
	case k.loop.IsPaused():
		k.poke()
	default:
		k.loop.RequestFrame()
		k.rearm() // in case a pause comes before that frame
	}
}

func (k *Clock) rearm() {
	if k.moment.pending {
		k.moment.alarm.RaiseAfter(timer.Recheck(k.moment.at.Sub(k.now())))
	}
}
