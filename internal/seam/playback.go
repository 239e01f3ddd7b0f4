package seam

import (
	"sync/atomic"
	"time"
)

// Playback says whether an app is recorded or plays a recording. The replay plugin sets
// it up while the app is being built, so a plugin keeps the pointer and asks when the
// answer matters.
type Playback struct {
	Version int // of the recording's format; 0 in a live app
	// WallAhead is how far the wall clock moves until the next tick, during a call that
	// version 2 recorded between ticks.
	WallAhead time.Duration

	Tape Tape // nil unless the app is recorded or played
	Show Show // nil unless the app is played
	// Silence mutes the sound while a show is paused or seeks. It is nil without the cues plugin.
	Silence func(silent bool)

	// RaiseBudget has the next round of signals run budgeted work. It is nil without that plugin.
	RaiseBudget func()

	// IsCancelled is the player's part of GivesUpAfter. It is nil unless the app is played.
	IsCancelled func() bool

	forTool atomic.Bool

	Playing atomic.Bool // the player is running recorded turns and calls
	InStop  atomic.Bool // those ran during Stop
	HadHost atomic.Bool // a host was attached during those
	Hosted  atomic.Bool // a host is attached now, and its ticks go to Show
}

// Before reports whether the app plays a recording from before the given format
// version, and so must follow the rules that were in force then.
func (p *Playback) Before(version int) bool { return p.Version != 0 && p.Version < version }

// IsRecording reports whether the app is live and recorded.
func (p *Playback) IsRecording() bool { return p.Tape != nil && p.Version == 0 }

// HasReadings reports whether the app plays a recording that Read can answer from.
func (p *Playback) HasReadings() bool { return p.Version >= 3 }

// Write adds a reading to the running turn. Between turns it does nothing. Owner only.
func (p *Playback) Write(r Reading) {
	if p.Tape != nil {
		p.Tape.Write(r)
	}
}

// Read returns the next reading from source that was recorded in the running turn. Owner only.
func (p *Playback) Read(source Source) (r Reading, ok bool) {
	if !p.HasReadings() {
		return r, false
	}
	return p.Tape.Read(source)
}

// Miss notes, while recording, that something happened which the recording cannot hold.
// what completes "the recording does not hold". Safe from any goroutine.
func (p *Playback) Miss(what string) {
	if p.IsRecording() {
		p.Tape.Miss(what)
	}
}

// Lack is Miss for what the app's code asks for, and so is noted in playback, where the
// questions of hosts and tools do not count. Safe from any goroutine.
func (p *Playback) Lack(what string) {
	if p.Playing.Load() && !p.forTool.Load() {
		p.Tape.Miss(what)
	}
}

// longBatch is more steps than a frame of any real run has. A forged recording can ask for billions.
const longBatch = 1 << 16

// GivesUpAfter reports that a frame must end after so many steps, because it is very long and
// the playback's context has ended or its host cannot wait. The playback is then over. p may be
// nil. Owner only.
func (p *Playback) GivesUpAfter(steps int64) bool {
	return steps > 0 && steps%longBatch == 0 && p != nil && p.IsCancelled != nil && p.IsCancelled()
}

// IsOutside reports whether the running code is that of a host, a tool or a test, which
// a playback does not run. Owner only.
func (p *Playback) IsOutside() bool { return p.Tape != nil && (p.forTool.Load() || p.Tape.IsOutside()) }

// AsTool runs fn as outside code, whose questions do not count for Lack. A signal that it makes
// is a tool's, whose ringing playback does not expect, and a show does not hold back. Owner only.
func (p *Playback) AsTool(fn func()) {
	defer p.forTool.Store(p.forTool.Swap(true))
	fn()
}

// IsAudience reports whether the caller is the host of a show or its user, neither of whom
// may change the app. Safe from any goroutine.
func (p *Playback) IsAudience() bool { return p.Hosted.Load() && !p.Playing.Load() }

// IsOnStage reports whether a show is running the recording. Safe from any goroutine.
func (p *Playback) IsOnStage() bool { return p.Hosted.Load() && p.Playing.Load() }

// Tape is a recording as built-in plugins see it. [Playback] describes its methods.
type Tape interface {
	Write(Reading)
	Read(Source) (Reading, bool)
	Miss(what string)
	IsOutside() bool
}

// Reading is something that a turn learned from outside the app, or did.
type Reading struct {
	Source Source
	Value  int64
	Text   string
}

// Source says what a [Reading] is.
type Source uint8

// The sources. Recordings hold these numbers, so they never change.
const (
	// Playback reads these back.
	FromTimeLeft    Source = iota // nanoseconds
	FromBudget                    // which item was called
	FromRefusedPost               // how many posts the queue took before it was full
	FromRefusedSend               // the same for channels' messages
	FromMatch                     // what a match did, such as confirming the input in Text

	// Playback writes these too, and they are compared.
	FromPosts  // how many ran in a batch
	FromSignal // the name of one that rang
	FromTask   // one that started
	FromInbox  // its name, and how many values it delivered

	FromMiss // what Miss was told
	Sources
)

// Show plays a recording by a host's ticks. Its methods are for the owner, unless a
// comment says otherwise.
type Show interface {
	// Open is called when a host attaches, and reports whether there is anything to show.
	Open() bool
	// Advance plays what is due once gap has passed. It reports whether the picture has
	// changed, and how long it is until the next one, or math.MaxInt64.
	Advance(gap time.Duration) (changed bool, wait time.Duration)
	// Draw makes the picture. render runs the render phase once more.
	Draw(render func())
	// Hide takes a host's pause reason. It is safe from any goroutine.
	Hide(reason string, hidden bool)
}
