package scope

import (
	"container/list"
	"context"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin provides the root scope.
var Plugin = app.Define("scope", newRoot, timeplugin.Plugin, input.Plugin, schedule.Plugin)

// Scope is a lifetime with its own clock.
type Scope struct {
	door
	*tree
	name   string
	parent *Scope
	unlink func() // from the parent's children
	clock

	children list.List  // of *Scope
	deferred list.List  // of owned
	owned    list.List  // of owned
	latest   *list.List // whichever of those two Defer or Follow last added to
	context  context.Context
	cancel   context.CancelFunc
	closed   bool
}

// tree is what the scopes of one app share.
type tree struct {
	plugin    *app.Context
	loop      *timeplugin.Loop
	scheduler *schedule.Scheduler
	animate   *app.Event[timeplugin.Frame] // the followers of the scopes that frames move
}

func newRoot(c *app.Context) (*Scope, error) {
	t := &tree{
		plugin:    c,
		loop:      app.Require(c, timeplugin.Plugin),
		scheduler: app.Require(c, schedule.Plugin),
		animate:   app.NewEvent[timeplugin.Frame](c, "animate"),
	}
	t.loop.OnFrame(timeplugin.Animate, t.animate.Emit, timeplugin.Named("animations"), t.beforeSteps())
	root := t.newScope("root", nil, schedule.Game)
	c.OnStopping(func(context.Context) error {
		root.Close()
		return nil
	})
	return root, nil
}

// Option is an option of [Scope.New]. Where two disagree, the later one wins.
type Option struct{ follows schedule.Timeline }

// RealTime has a scope follow the time that its user could see, which no scale above
// it changes. That time counts sleep, and stands in a pause. A lone stall counts as
// one clamped frame, so an animation is not over before it has been seen, while a
// machine that is always slow keeps real time. For a timeout that must count pauses,
// use schedule.On(schedule.Real). Safe from any goroutine.
func RealTime() Option { return Option{seam.VisibleTimeline} }

// Manual has a scope move only by [Scope.Advance]. Safe from any goroutine.
func Manual() Option { return Option{schedule.Manual} }

// New returns a child of s, whose clock starts at 0. The name appears in errors and
// profiles. The child of a closed scope is closed. Owner only.
func (s *Scope) New(name string, options ...Option) *Scope {
	follows := schedule.Game
	for _, option := range options {
		follows = option.follows
	}
	child := s.newScope(name, s, follows)
	child.unlink = push(&s.children, child)
	if s.closed {
		child.Close()
	}
	return child
}

func (t *tree) newScope(name string, parent *Scope, follows schedule.Timeline) *Scope {
	s := &Scope{tree: t, name: name, parent: parent, unlink: func() {}}
	s.context, s.cancel = context.WithCancel(seam.Of(t.plugin).Stopping)
	*seam.Of(s) = describer{s}
	s.startClock(follows)
	return s
}

func (s *Scope) String() string { return s.name }

// Context returns a context that ends when s closes, or as the app's Stop begins. Safe
// from any goroutine.
func (s *Scope) Context() context.Context { return s.context }

// Defer has fn called when s closes, before those deferred earlier, or at once if
// s is closed. It takes any remover: s.Defer(x.OnChange(listener)). remove drops
// fn without calling it. Both are for the owner only.
func (s *Scope) Defer(fn func()) (remove func()) {
	if fn == nil {
		panic("tactus: Defer with a nil function; pass a function")
	}
	if s.closed {
		s.guard(fn)
		return func() {}
	}
	s.latest = &s.deferred
	return push(&s.deferred, owned{kind: "deferred", fn: fn, end: fn})
}

// Close closes the children, newest first, runs the deferred functions in reverse, ends
// all else that s owns, and cancels the context. Nothing of s runs afterwards, even
// later in this frame. A panic is reported, and the rest goes on. Closing again does
// nothing, nor does adding to a closed scope. Owner only.
func (s *Scope) Close() {
	if s.closed {
		return
	}
	s.closed = true
	s.unlink()
	drain(&s.children, (*Scope).Close)
	end := func(o owned) { s.guard(o.end) }
	drain(&s.deferred, end)
	drain(&s.owned, end)
	s.time.Close()
	s.cancel()
	s.parent, s.unlink = nil, nil
}

// IsClosed reports whether Close has been called on s. Owner only.
func (s *Scope) IsClosed() bool { return s.closed }

func (s *Scope) guard(fn func()) { s.plugin.Guard(s.name, fn) }

// push adds value to l until remove, which may be called again.
func push[T any](l *list.List, value T) (remove func()) {
	element := l.PushBack(value)
	return func() {
		l.Remove(element)
		element.Value = nil
	}
}

// drain empties l, newest first. end may remove further values.
func drain[T any](l *list.List, end func(T)) {
	for l.Len() > 0 {
		end(l.Remove(l.Back()).(T))
	}
}
