package schedule

import (
	"context"
	"math"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Run is what the callback of a cycle or an effect is told.
type Run struct {
	// Since is the time since the last run, or for the first since it was added.
	// It is game time, unless [On] says otherwise.
	Since time.Duration
	// Missed counts the runs that were left out before this one: in a stall, in
	// a frame longer than the interval, or while a background run was in flight.
	Missed int
}

// Cycle has fn called at a cadence until it is cancelled, first after one
// interval, unless [AtOnce] is given. The cadence follows the interval, not the frames, so it does not
// drift. There is at most one run a frame, and no burst after a stall. A
// cadence that is not positive is an error. Owner only.
func (s *Scheduler) Cycle(cadence Cadence, fn func(Run), options ...Option) (Timer, error) {
	c, err := s.newCycle(KindCycle, cadence, fn, options)
	if err != nil {
		return Timer{}, err
	}
	c.fn = fn
	return s.add(c.item(s, c.beatsOn), false), nil
}

// BackgroundCycle is [Scheduler.Cycle] with fn off the loop. A run is skipped
// while the last one is in flight. Cancel and Stop end fn's context, and its
// error goes to the app's OnError. Owner only.
func (s *Scheduler) BackgroundCycle(cadence Cadence, fn func(context.Context, Run) error, options ...Option) (Timer, error) {
	c, err := s.newCycle(KindCycle, cadence, fn, options)
	if err != nil {
		return Timer{}, err
	}
	c.fn = offLoop(s, c.repeat, fn)
	return s.add(c.item(s, c.beatsOn), false), nil
}

// Effect has fn called at a cadence, as a cycle is, until lifetime has passed.
// Each beat up to and including that expiry counts, however late its frame comes.
// An effect runs among the timers, and is removed if it panics. Owner only.
func (s *Scheduler) Effect(cadence Cadence, lifetime time.Duration, fn func(Run), options ...Option) (Timer, error) {
	return s.addEffect(cadence, fn, options, merge(options).timeline, func(c *cycle) int64 { return later(c.last, int64(lifetime)) })
}

// EffectForFrames is [Scheduler.Effect] with an expiry n frames after the running
// or last one. Owner only.
func (s *Scheduler) EffectForFrames(cadence Cadence, n int, fn func(Run), options ...Option) (Timer, error) {
	return s.addEffect(cadence, fn, options, Frames, func(*cycle) int64 { return later(s.nowOn(Frames), int64(n)) })
}

// EffectUntil is [Scheduler.Effect] with an expiry at the wall time t, whatever
// the timeline of its cadence. If t is past, it never runs. Owner only.
func (s *Scheduler) EffectUntil(cadence Cadence, t time.Time, fn func(Run), options ...Option) (Timer, error) {
	return s.addEffect(cadence, fn, options, Wall, func(*cycle) int64 { return s.wallPoint(t) })
}

func (s *Scheduler) addEffect(cadence Cadence, fn func(Run), options []Option, expiresOn Timeline, expiry func(*cycle) int64) (Timer, error) {
	c, err := s.newCycle(KindEffect, cadence, fn, options)
	if err != nil {
		return Timer{}, err
	}
	c.fn = fn
	c.effect = s.add(c.item(s, c.beatsOn), false).ref
	c.expiresOn, c.expires = expiresOn, expiry(c)
	c.expiry = s.add(&item{kind: int8(kindExpiry), timeline: int8(expiresOn), repeat: c.repeat, due: c.expires}, false).ref
	return Timer{s, c.effect}, nil
}

// cycle is the rhythm of a cadence. Beat n is the time at which its nth run is due.
type cycle struct {
	*repeat
	cadence Cadence
	beatsOn Timeline
	timedOn Timeline // of Run.Since
	local   *Local   // if set, both are on it, and beatsOn is what it follows
	fn      func(Run)

	expiresOn Timeline // of an effect
	expires   int64

	spread int64 // each beat is delayed by less than this
	seed   uint64

	start     int64
	beat, ran int64 // the last beat that is due, and the last that ran
	now, last int64 // on timedOn: the times of this run and of the one before
}

func (s *Scheduler) newCycle(kind Kind, cadence Cadence, fn any, options []Option) (*cycle, error) {
	o := merge(options)
	r, err := s.newRepeat(kind, o.name, fn)
	if err != nil {
		return nil, err
	}
	if err := cadence.check(); err != nil {
		return nil, r.refuse(err)
	}
	c := &cycle{repeat: r, cadence: cadence, beatsOn: o.timeline, timedOn: o.timeline}
	if cadence.unit == byFrames {
		c.beatsOn = Frames
	}
	for _, option := range options {
		if option.ofCadence != nil {
			if err := option.ofCadence(c); err != nil {
				return nil, r.refuse(err)
			}
		}
	}
	r.rhythm = c
	return c, nil
}

func (c *cycle) String() string { return c.cadence.String() }

func (c *cycle) begin(s *Scheduler) int64 {
	c.start, c.last = c.read(s)
	if c.beat < 0 && c.beatsOn == Frames {
		c.start++ // beat 0 falls in the next frame, as this one has begun
	}
	return c.due()
}

// read returns where the cycle's two timelines stand.
func (c *cycle) read(s *Scheduler) (beats, timed int64) {
	if c.local != nil {
		now := int64(c.local.Now())
		return now, now
	}
	return s.nowOn(c.beatsOn), s.nowOn(c.timedOn)
}

func (c *cycle) due() int64 { return later(c.start, c.offset(c.beat+1)) }

func (c *cycle) advance(s *Scheduler) int64 {
	beats, timed := c.read(s)
	beats, expired := c.upToExpiry(s, beats)
	beat := c.beatsIn(int64(until(beats, c.start)))
	// Where frames keep pace with the beats, jitter puts none into one frame and
	// two into the next. The second then waits, or 60 Hz at 60 fps would lose a
	// quarter of its runs.
	if beat == c.beat+2 && !expired && (c.keepsPace(&s.frame) && c.keepsPace(&s.frameBefore) || c.isCrowded(beats)) {
		beat--
	}
	c.beat, c.now = max(beat, c.beat+1), timed
	return c.due()
}

// upToExpiry cuts a reading of the beats' timeline back to an expiry that has passed.
func (c *cycle) upToExpiry(s *Scheduler, beats int64) (_ int64, expired bool) {
	if c.kind != KindEffect {
		return beats, false
	}
	switch past := s.nowOn(c.expiresOn) - c.expires; {
	case past < 0:
		return beats, false
	case c.expiresOn == c.beatsOn:
		return c.expires, true
	case c.beatsOn == Game:
		return beats - int64(min(float64(past)*s.frame.Scale, float64(beats))), true
	default:
		return beats - past, true
	}
}

func (c *cycle) keepsPace(f *timeplugin.Frame) bool {
	length := f.RealDelta
	if c.beatsOn == Game {
		length = f.Delta
	}
	if c.local != nil {
		length = time.Duration(min(float64(length)*c.local.rate, 1<<62))
	}
	return c.beatsOn != Manual && c.cadence.isAbout(length)
}

func (c *cycle) run() {
	if c.isBusy() {
		return
	}
	run := Run{Since: until(c.now, c.last), Missed: int(min(c.beat-c.ran-1, math.MaxInt))}
	c.ran, c.last = c.beat, c.now
	c.runs++
	c.fn(run)
}
