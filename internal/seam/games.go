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
}

// Past is a game's history. The first five are the methods of rewind.History.
type Past struct {
	Range  func() (first, last uint64)
	At     func(step uint64) (any, error)
	Seek   func(step uint64) error
	Resume func()
	Held   func() bool

	// Changes lists the fields that a step changed.
	Changes func(step uint64) ([]Change, error)
	// Preview has Render draw a past step until EndPreview. Unlike Seek it leaves the
	// game as it is, and is not recorded.
	Preview    func(step uint64) error
	EndPreview func()
}

// Change is a field's value before and after a step, as text.
type Change struct{ Path, Before, After string }
