package seam

import "time"

// Loop is the hooks of the frame loop. The fields after LoopCalls are set by other
// plugins' constructors, and are nil in an app without those.
type Loop struct {
	LoopCalls

	// Deadlines gives the scheduler's earliest deadline on each clock, or
	// math.MaxInt64. A resting loop runs a frame when one of them has come.
	Deadlines func() Times
	// Steppers ties the clamp to the fixed steps.
	Steppers Steppers
	// OnPause takes Loop.Pause and Resume, for the plugin that keeps the reasons.
	OnPause func(paused bool)
}

// LoopCalls is what the loop does for built-in plugins. It is for the owner, unless
// a comment says otherwise.
type LoopCalls interface {
	// Now returns the present. Between a host's ticks, that is later than the last tick.
	Now() Times
	// Timing returns the timing of the running or last turn.
	Timing() Timing
	// FrameNumber is that of the running or last frame.
	FrameNumber() uint64
	// Ticks counts the ticks and steps so far, whether or not they ran a frame.
	Ticks() uint64
	// HostPresents reports whether the running frame reaches the screen only after the
	// host's tick has returned. Work that fills the frame then delays its picture.
	HostPresents() bool
	// Replan says that Deadlines has an earlier answer.
	Replan()
	// BetweenFrames asks for a frame, and has fn called before it, at a time when no
	// frame is open and after the signals' handlers. What fn adds is part of that frame.
	// name stands in errors. fn guards its own panics.
	BetweenFrames(name string, fn func())
	// SetPaused stops or restarts the frames. It is safe from any goroutine.
	SetPaused(paused bool)

	// EachCallback visits the frame callbacks in the order in which they run.
	EachCallback(visit func(phase, name string))
	// GivenName returns the name that a []timeplugin.Option gives, or "".
	GivenName(options any) string
	// Waker returns Wake for a plugin that calls it in every frame. It looks up its
	// caller's name only once.
	Waker() (wake func())
	// Activity returns "running", "idle", "asleep" or "paused", and whether the
	// loop's config lets it sleep at all.
	Activity() (state string, canSleep bool)

	// OnTurn adds a listener that is called before and after each turn.
	OnTurn(listener func(Turn)) (remove func())
	// PinPresent reads the present, and holds it until the next tick or PinPresent,
	// so that a recorded call sees just the time that its record has.
	PinPresent() Timing
	// PostFromOutside is Post for what a playback will not post by itself. fn is told
	// how many of the app's own posts ran before it in its batch, which is right only
	// while OnTurn has a listener. It is safe from any goroutine.
	PostFromOutside(fn func(place int)) error

	// TakeSend is PostFromOutside in a playback. It posts nothing, and fails where that did.
	TakeSend() error
	// RequestTick asks the host for a tick. It is safe from any goroutine.
	RequestTick()

	// StepTurn lets time pass until t.At, and runs only what t.Kind names.
	StepTurn(t Turn)
	// StepFrame runs a whole step with the times of f, as version 1 recorded it.
	StepFrame(f Frame)
	// PostAt queues fn after the first n waiting posts, whatever MaxPosts says.
	PostAt(n int, fn func())
}

// Steppers is what the loop asks of the fixed steps. Each answer is 0 while none runs.
type Steppers interface {
	// Take returns the most real time that they take from one frame.
	Take() time.Duration
	// StepNear returns the length of the step that is most like the interval.
	StepNear(interval time.Duration) time.Duration
}

// VisibleTimeline is the schedule.Timeline of Times.Visible, which RealTime scopes follow.
const VisibleTimeline = 4

// Times is a point on each of the loop's clocks.
type Times struct {
	Game    time.Duration // as Frame.Elapsed
	Real    time.Duration // as Frame.Uptime
	Visible time.Duration // Real, less pauses and lone stalls
}

// Timing is what a Frame does not tell about time. The zero value gives the rules
// of the recordings before version 3.
type Timing struct {
	Ahead  time.Duration // real time since the latest tick
	Unseen time.Duration // by which Visible is behind Real
	Game   time.Duration // game time since the latest frame

	// Of the latest frame:
	Slept   time.Duration // game time in its Elapsed, and in no Delta
	Cut     time.Duration // real time that the clamp took from it
	Planned time.Duration // the length up to which no unset limit may lose time
	Slow    bool          // it was a host's, and longer than that
}

// Frame has the fields of timeplugin.Frame, and converts to it.
type Frame struct {
	Number                            uint64
	Delta, RealDelta, Elapsed, Uptime time.Duration
	Scale                             float64
	Idle                              bool
}

// Turn is one run of the app's callbacks by the loop: a frame, a batch of posts, or
// a round of signal handlers. A tick or a step has any number of turns.
type Turn struct {
	Kind TurnKind
	// At is the time since the first tick or step. Unlike Uptime, it also passes
	// before the first frame.
	At     time.Duration
	Timing Timing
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

// Clock is the hooks of the trusted wall clock.
type Clock struct {
	// Pin cuts the clock off from its source for good. It reads t until the next Pin.
	Pin func(t time.Time)
	// Now is the clock's Now, for what only plans a wake-up and so need not be recorded.
	Now func() time.Time
}

// Lifecycle is the hooks of the pause reasons.
type Lifecycle struct {
	// Pin undoes the edits that listeners have yet to hear, and makes these instead.
	// A recording's edits include those that the app has just made again.
	Pin func(edits []PauseEdit)
}

// PauseEdit is a push or a pop of a pause reason.
type PauseEdit struct {
	Reason string
	Pushed bool
}

// SteadyClock is the hooks of an app's clock that tests can set and suspend.
type SteadyClock struct {
	// Read gives the time as a host's timers see it.
	Read func() time.Duration
}
