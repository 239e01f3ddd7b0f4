package timeplugin

import (
	"errors"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/words"
)

// Turn is one run of the app's callbacks by the loop: a frame, a batch of posts, or
// a round of signal handlers. A tick or a step has any number of turns. The replay
// plugin records them with [Loop.OnTurn] and repeats them with [Loop.StepTurn];
// other programs do not need them.
type Turn struct {
	Kind TurnKind
	// At is the time since the first tick or step. Unlike Uptime, it also passes
	// before the first frame.
	At time.Duration
	// Frame is set for TurnFrame, TurnUpdate and TurnRender.
	Frame Frame
	// Stopping is set during Stop, when posts are refused.
	Stopping bool
	// Ended is false in a listener's call before the turn, and true in the one after.
	Ended bool
}

// TurnKind says what runs in a [Turn].
type TurnKind int

// The kinds of turn. Recordings hold these numbers, so they never change.
const (
	TurnNone    TurnKind = iota // nothing; time only passes
	TurnSignals                 // the handler of each signal that is raised or due
	TurnPosts                   // a batch of posts, outside any frame
	TurnRender                  // the render phase of the frame that TurnUpdate began
	TurnFrame                   // a whole frame, with its posts
	TurnUpdate                  // a frame up to its render phase
)

func (k TurnKind) String() string {
	return words.Enum("TurnKind", k, "none", "signals", "posts", "render", "frame", "update")
}

// OnTurn adds a listener that is called before and after each [Turn]. A tick that
// runs nothing has no turn. Owner only, as is remove.
func (l *Loop) OnTurn(listener func(Turn)) (remove func()) {
	l.mail.everWatched = true
	return l.mail.turns.On(listener)
}

// StepTurn repeats a recorded [Turn]: it lets time pass until t.At, and runs only
// what t.Kind names. A frame gets its times as in [Loop.StepFrame]. It panics where
// Step does. Owner only.
func (l *Loop) StepTurn(t Turn) {
	mustNotBeNegative("StepTurn", min(t.At, t.Frame.Delta, t.Frame.RealDelta, t.Frame.Uptime))
	l.enter("StepTurn")
	defer l.leave()
	l.time.step(max(0, t.At-l.time.now()))
	l.mail.advance(l.time.now())
	if t.Stopping {
		l.mail.posts.setClosed(true)
		defer l.mail.posts.setClosed(false)
	}

	switch t.Kind {
	case TurnNone:
	case TurnSignals:
		l.mail.deliverSignals()
	case TurnPosts:
		l.mail.deliverPosts()
	case TurnRender:
		if l.frames.stage != ended {
			l.frames.run(Render, Render, &l.mail)
			l.frames.end()
		}
	case TurnFrame, TurnUpdate:
		l.frames.end()
		if !l.time.begun {
			l.time.epoch = l.time.now() - t.Frame.Uptime
		}
		l.SetScale(t.Frame.Scale)
		l.beginStepped(t.Frame.Delta, t.Frame.RealDelta, t.Frame.Idle)
		if t.Kind == TurnUpdate {
			l.frames.run(Input, Signals, &l.mail)
		} else {
			l.frames.run(Input, Render, &l.mail)
			l.frames.end()
		}
	}
}

// PostFromOutside is [Loop.Post] for a recorder. A playback repeats the app's own
// posts, but not those from outside, so it must know the order of the two. fn is
// told its place: how many of the app's own posts ran before it in its batch. A post
// counts as the app's own unless it was made between two turns. The place is right
// only while [Loop.OnTurn] has a listener. Safe from any goroutine.
func (l *Loop) PostFromOutside(fn func(place int)) error {
	if fn == nil {
		return errors.New("tactus: PostFromOutside with a nil function; pass one")
	}
	place := new(int)
	return l.mail.post(func() { fn(*place) }, place)
}

// PostAt queues fn after the first n waiting posts, or last if there are fewer. A
// playback uses it to repeat what [Loop.PostFromOutside] ran. It ignores MaxPosts
// and asks for no frame. Owner only.
func (l *Loop) PostAt(n int, fn func()) {
	if fn == nil {
		panic("tactus: PostAt with a nil function; pass one")
	}
	q := &l.mail.posts
	q.mu.Lock()
	defer q.mu.Unlock()
	q.incoming = slices.Insert(q.incoming, min(max(n, 0), len(q.incoming)), fn)
	q.waiting.Store(true)
}

// isWatched reports whether OnTurn has a listener. Without one, turns are not tracked.
func (m *mailbox) isWatched() bool { return m.everWatched && m.turns.Listeners() > 0 }

func (m *mailbox) beginTurn(kind TurnKind, f Frame) Turn {
	t := Turn{Kind: kind, At: m.now, Frame: f, Stopping: m.posts.closed}
	m.posts.betweenTurns.Store(false)
	m.turns.Emit(t)
	return t
}

func (m *mailbox) endTurn(t Turn) {
	t.Ended = true
	m.turns.Emit(t)
	m.posts.betweenTurns.Store(true)
}

func turnOf(first, last Phase) TurnKind {
	switch {
	case first == Render:
		return TurnRender
	case last == Render:
		return TurnFrame
	default:
		return TurnUpdate
	}
}
