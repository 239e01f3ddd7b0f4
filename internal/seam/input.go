package seam

// Input is the hooks of an input.Input. E is input.Event. All are for the owner.
type Input[E any] struct {
	Playback *Playback
	// Pin cuts the input off from feeding and from pauses for good: the next frame
	// takes exactly these events, and later frames none until the next Pin. On an
	// error nothing changes.
	Pin func(events []E) error
	// PinPausedPress is Pin for a press that was recorded during a pause. The
	// listeners of OnPausedPress hear it when signals are next delivered.
	PinPausedPress func(press E) error
	// Audience, if it is set, gets the live events of an app that plays a recording, on
	// the goroutine that fed them.
	Audience func(E)
	// SwapWindow sets the window's size from a resize event, and returns the size that it had.
	SwapWindow func(resize E) E
	// Describe gives a line of text for each action. Equal bindings give equal
	// lines, so a recording can tell whether it is played with its own.
	Describe func() []string
}
