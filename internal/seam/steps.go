package seam

// Steps is the hooks of an input.Reader, by which a game runs a step live, or again
// from what it read then. A, L and K are *input.Action, *input.Layer and input.Key.
// All are for the owner.
type Steps[A, L, K any] interface {
	// Begin starts a live step, and appends its input to log unless that is nil. The
	// layers that open before End are the game's.
	Begin(log InputLog)
	// AlsoLog appends the live step that has just begun to a second log.
	AlsoLog(log InputLog)
	// BeginAgain starts a logged step. Until End, all reading of input gives what it
	// gave then, and bindings and layers cannot change.
	BeginAgain(log InputLog, step int)
	// BeginShared starts a step of a match between machines. Until End, the actions
	// are those of players, in the order of Actions, and reading any other input panics.
	BeginShared(players [][]ActionState)
	End()
	NewLog() InputLog

	// Layers appends the game's open layers to a list, oldest first, and LayersAt
	// those that were open as a logged step began.
	Layers(into []L) []L
	LayersAt(into []L, log InputLog, step int) []L
	// SetLayers opens these layers of the game, and closes its others.
	SetLayers(open []L)
	// Opened returns the layers that the last live step opened.
	Opened() []L
	Describe(L) (name string, modal bool)

	// SetPlayers splits every action among n players.
	SetPlayers(n int)
	GiveKeys(player int, keys []K)
	// OfPlayer returns an action as one player alone drives it.
	OfPlayer(action A, player int) A
	// BindPointer makes an action whose Vector is the pointer's position.
	BindPointer(name string) A

	// FixActions makes the actions that the last live step bound those of a match,
	// and returns them, sorted by name.
	FixActions() []ActionInfo
	// ReadActions reads those actions as of the reader's last Advance.
	ReadActions(into []ActionState)
}

// InputLog holds the input of consecutive steps, counted from 0.
type InputLog interface {
	// Truncate keeps the first n steps, and keeps the memory of the rest for reuse.
	Truncate(n int)
	// Size is the memory that the log holds, in bytes.
	Size() int
}

// ActionKind says what an action's X and Y mean.
type ActionKind uint8

// The kinds of action.
const (
	ActionValue    ActionKind = iota // X is from -1 to 1
	ActionStick                      // X and Y are a vector no longer than 1
	ActionPosition                   // X and Y are in logical units
)

// ActionInfo describes an action of a match.
type ActionInfo struct {
	Name string
	Kind ActionKind
}

// ActionState is what one player does with one action in one step.
type ActionState struct {
	Held              bool
	Presses, Releases int
	X, Y              float64
}
