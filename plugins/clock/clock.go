// Package clockplugin is wall time that game rules can trust, such as a crop
// that is ready at 14:00.
//
// The system clock can be set back or forward, and a machine's own timers stand
// still while it is suspended. [Clock.Now] never decreases, counts a suspend as
// time passed, and tells it from an edit of the system clock.
//
// A suspend is known from the system's boot clock on Linux, Android, macOS and
// iOS. Elsewhere, if Go's monotonic clock stands still in a suspend, that looks
// like a forward edit: it is reported as a [Jump] and followed, except in strict
// mode, where it is lost until [Clock.Sync].
//
// An app.Clock of your own can take part by having a method
//
//	SinceBoot() time.Duration
//
// that edits do not move. Without it, a move forward is time passing, and only
// a move back is an edit.
package clockplugin

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin is the trusted wall clock. tactus.New adds it to every app.
var Plugin = app.DefineWith("clock", nil, newClock, timeplugin.Plugin)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Mark is a Now that an earlier run saved. Now is never before it, so
	// setting the system clock back between runs gains nothing.
	Mark time.Time
	// Strict ignores edits of the system clock: Now goes on by the time that
	// really passes. Unset, Now follows a forward edit, and after a backward one
	// stands still until the system clock has caught up.
	Strict bool
}

// Jump is an edit of the system clock.
type Jump struct {
	By       time.Duration // negative for an edit backwards
	Followed bool          // Now moved with it
}

const (
	// A smaller difference between the wall and the steady clock is noise.
	minJump         = time.Second
	maxPendingJumps = 1024
)

// Clock is an app's trusted wall clock.
type Clock struct {
	door

	ctx    *app.Context
	loop   *timeplugin.Loop
	strict bool
	jumps  *timeplugin.Inbox[Jump]
	jumped *app.Event[Jump]

	mu     sync.Mutex
	source source
	base   time.Time     // strict: what Now was when the steady clock read 0
	shift  time.Duration // the sum of all Advance calls
	latest time.Time
	pinned bool // Now returns latest until the next Pin

	reading    reading
	jumpsHeard bool // jumped has had a listener; beside moment, since each frame reads both
	moment     moment
}

type door = seam.Door[seam.Clock]

func newClock(c *app.Context, cfg Config) (*Clock, error) {
	k := &Clock{ctx: c, loop: app.Require(c, timeplugin.Plugin), strict: cfg.Strict, source: newSource(c.Clock())}
	k.latest = later(k.source.wall, cfg.Mark.Round(0))
	k.base = k.latest
	k.jumped = app.NewEvent[Jump](c, "jump")
	k.jumps = timeplugin.NewInbox(c, "OnJump", maxPendingJumps, k.deliverJump)
	k.initMoment()
	*seam.Of(k) = seam.Clock{Pin: k.pin, Now: k.now}
	return k, nil
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Now returns the trusted time, which never decreases. Game rules should use
// [Clock.FrameTime], which a recording can play back. Safe from any goroutine.
func (k *Clock) Now() time.Time {
	seam.Of(k.ctx).Playback.Lack("the results of Clock.Now (use FrameTime)")
	return k.now()
}

func (k *Clock) now() time.Time {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.pinned {
		return k.latest
	}
	// Read under the lock: a reading that another overtook would look like an edit.
	if edit := k.source.advance(); edit != 0 {
		k.jumps.Put(Jump{By: edit, Followed: !k.strict && edit > 0})
	}
	now := k.source.wall
	if k.strict {
		now = k.base.Add(k.source.steady)
	}
	k.latest = later(k.latest, now.Add(k.shift))
	return k.latest
}

// Sync sets a strict clock from a server's time. If that is behind, Now stands
// still until it has caught up. Owner only.
func (k *Clock) Sync(server time.Time) error {
	if !k.strict {
		return errors.New("tactus: Sync needs a strict clock; set the clock plugin's Strict")
	}
	if server.IsZero() {
		return errors.New("tactus: Sync with the zero time; pass the server's time")
	}
	k.now()
	k.mu.Lock()
	k.base, k.shift = server.Round(0).Add(-k.source.steady), 0
	k.mu.Unlock()
	k.rearm()
	k.loop.RequestFrame()
	return nil
}

// Advance shifts the clock forward by d, for tests and tools, and delivers the
// pending moment if that makes it due. It panics if d is negative. Owner only.
func (k *Clock) Advance(d time.Duration) {
	if d < 0 {
		panic(fmt.Sprintf("tactus: Advance(%v); the clock never goes back, so pass 0 or more", d))
	}
	k.now()
	k.mu.Lock()
	k.shift += d
	k.latest = k.latest.Add(d)
	k.mu.Unlock()
	k.Poke()
	k.loop.RequestFrame() // what else waits for the wall clock looks again
}

// OnJump adds a listener for edits of the system clock of a second or more. An
// edit is found when the clock is next read, and with a listener every frame
// reads it. Owner only, as is remove.
func (k *Clock) OnJump(listener func(Jump)) (remove func()) {
	k.jumpsHeard = true
	return k.jumped.On(listener)
}

func (k *Clock) deliverJump(jump Jump) {
	if k.jumped.Listeners() > 0 {
		seam.Of(k.ctx).Playback.Miss("the jumps that OnJump heard")
	}
	k.jumped.Emit(jump)
	k.rearm()
}
