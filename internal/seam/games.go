package seam

// Games lists an app's games for tools that cannot name their types, such as the
// inspector. Everything in it is for the owner only, once the app has started.
type Games struct {
	List []*GameTools
}

// GameTools is one game, without its types.
type GameTools struct {
	Name        string
	Step        func() uint64
	State       func() any    // the live value, which must not be changed
	Diagnostics func() string // a line for each
	Past        *Past         // nil without the rewind plugin

	// These hash the state that a playback of this run reaches, which in a match is the
	// confirmed one. Hash is nil if the game has a Checksum of its own.
	Hash       func() uint64
	Fields     func() []string
	HashFields func(into []uint64) []uint64

	// Bookmark returns a function that puts the state back as it is now.
	Bookmark func() (restore func())
	// NewReel starts to keep all that the game does from now on, in about maxBytes.
	NewReel func(maxBytes int) Reel
}

// Reel is a game's past by the frames of a recording, which count from 1. Unlike a history
// it forgets nothing when the game itself goes back.
type Reel interface {
	// Mark ends a frame.
	Mark()
	// First returns the oldest frame that it still holds.
	First() uint64
	// Show has Render draw the game as it was after that frame.
	Show(frame uint64) error
}

// Past is a game's history. The first four are the methods of rewind.History.
type Past struct {
	Range  func() (first, last uint64)
	Seek   func(step uint64) error
	Resume func()
	Held   func() bool

	// Changes lists the fields that a step changed.
	Changes func(step uint64) ([]Change, error)
}

// Change is a field's value before and after a step, as text.
type Change struct{ Path, Before, After string }
