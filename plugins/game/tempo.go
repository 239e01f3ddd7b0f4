package game

// wholeStep is one step of the world, in the units of a [Tempo].
const wholeStep = 1 << 20

// Tempo pauses or slows a game's world while the rest of Update, such as a menu, keeps
// its speed. The world takes the same steps less often, so its physics do not change.
// Keep it in the state of a game that has Hz. The zero value is ready.
type Tempo struct {
	// From and To are how much of the world's last step was still to be drawn before
	// and after the last Update. They are exported so that a saved game holds them.
	From, To int32
}

// Step reports whether the world takes a step in this Update. Call it once in each. The
// world steps in one Update of every slowdown: 1 is full speed, 4 a quarter of that, and 0
// a pause. Owner only.
func (t *Tempo) Step(slowdown int) (due bool) {
	if t.From = t.To; slowdown <= 0 {
		return false
	}
	if due = t.To <= 0; due {
		t.From = wholeStep
	}
	t.To = max(0, t.From-int32((wholeStep-1)/slowdown+1))
	return due
}

// Alpha is [View.Alpha] for the world: it blends from the world's previous step to its
// last one, evenly at any slowdown, and stands still in a pause. Safe from any goroutine.
func (t *Tempo) Alpha(view View) float64 {
	return 1 - (float64(t.From)+float64(t.To-t.From)*view.Alpha)/wholeStep
}
