package seam

import "time"

// Game is the hooks of a game.Session. They are the one mechanism under rewind, its
// determinism check, the replay viewer and netplay: a [Moment] is a snapshot, a step's
// input is a value, and Update can be run from the one with the other. All are for the owner.
type Game interface {
	Rules() Rules
	Tools() *GameTools

	// Now returns the live game, and NewMoment an empty one to copy into.
	Now() Moment
	NewMoment() Moment

	// Watch sets who logs the live steps.
	Watch(Watcher)
	NewLog() StepLog
	// RunAgain runs a logged step on m, with no side effect. It returns Update's panic.
	RunAgain(m Moment, log StepLog, step int) error
	IsUpdating() bool
	// MayChange says why the state cannot be replaced just now, if it cannot.
	MayChange(call string) error
	// Hold makes m the live game, which takes no step until Resume. m must not be used again.
	Hold(m Moment)
	// Resume ends a hold. The game's layers become those that were open as the logged
	// step began, or stay as they are if log is nil.
	Resume(log StepLog, step int)

	// FixSeed sets Setup.Seed. A seed of 0 yields to one that the game's config fixes.
	FixSeed(seed uint64)
	// OnInitialized has started called as soon as Initialize has returned.
	OnInitialized(started func(actions []ActionInfo))
	// Drive hands the game's pace to a match, or takes it back if d is nil.
	Drive(d Driver)
	// NewMatch returns the first moment of a match with that seed, given Initialize's.
	NewMatch(first Moment, seed uint64) (Moment, error)
	// ReadActions reads what this machine's player did since the last call.
	ReadActions(into []ActionState)
	// RollBack returns the live game to m, which it was in after that step of a match.
	RollBack(m Moment, step uint64)
	// RunShared runs a step of a match on the live game.
	RunShared(step *SharedStep) (quit bool, err error)
	Quit()
}

// Rules is what a game's definition says about it.
type Rules struct {
	Name    string
	Hz      float64
	Players int
}

// Moment is a game between two steps.
type Moment interface {
	// State returns the game's state, and not a deep copy of it.
	State() any
	Steps() uint64
	Elapsed() time.Duration
	// CopyFrom makes this a deep copy of other, in the memory of its last copy. It
	// panics if the game's own Clone does.
	CopyFrom(other Moment)
	// Size is about how many bytes the last copy took.
	Size() int
	// Check names a part of the state that a copy cannot follow, if there is one.
	Check() error
	// Hash is the game's checksum of the state.
	Hash() uint64
	// Changes lists up to most fields in which a later state differs; 0 means all.
	Changes(later Moment, most int) []Change
}

// Watcher follows a game's live steps.
type Watcher interface {
	// BeginStep returns the log for the step that is about to run.
	BeginStep() StepLog
	EndStep()
	// Replaced says that the state has changed other than by a logged step. If it is
	// unrelated, the steps so far did not lead to it.
	Replaced(unrelated bool)
}

// StepLog holds all that consecutive steps could read besides the state, counted from 0.
type StepLog interface {
	InputLog
	Len() int
}

// Driver is a match that runs a game's steps, earlier in each frame than the game would.
type Driver interface {
	// View returns the share of a step that is left over, and this machine's player.
	View() (alpha float64, me int)
	// Replaced says that the state has changed other than by a step.
	Replaced()
	// Recorded returns the moment that a playback of this run has reached by now.
	Recorded() Moment
}

// SharedStep is the input of one step of a match.
type SharedStep struct {
	Number    uint64 // from 1 in each match
	Confirmed uint64 // no step up to this one will run again
	Again     bool   // it has run before
	Players   [][]ActionState
	Absent    uint8 // a bit for each player who has left
}
