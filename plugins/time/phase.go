package timeplugin

import (
	"fmt"

	"github.com/tactus/tactus/internal/words"
)

// Phase is one of the six parts of a frame.
type Phase int

// The phases, in the order in which they run.
const (
	Input   Phase = iota // take in events, run timers
	Animate              // move the world on
	Layout               // work out sizes and positions
	Sync                 // copy state to what shows it
	Signals              // tell observers what changed
	Render               // draw
)

const phaseCount = 6

func (p Phase) String() string {
	return words.Enum("Phase", p, "input", "animate", "layout", "sync", "signals", "render")
}

// Option is an option of [Loop.OnFrame].
type Option struct{ name string }

// Named names a callback in errors and profiles. Without it, the function's own
// name serves. Safe from any goroutine.
func Named(name string) Option { return Option{name: name} }

// OnFrame has fn called in the given phase of every frame, after the callbacks
// added before it. One added during a frame starts with the next. remove takes
// effect at once and may be called again. Both are for the owner only.
func (l *Loop) OnFrame(phase Phase, fn func(Frame), options ...Option) (remove func()) {
	if phase < Input || phase > Render {
		panic(fmt.Sprintf("tactus: OnFrame for %v; use Input, Animate, Layout, Sync, Signals or Render", phase))
	}
	if fn == nil {
		panic("tactus: OnFrame with a nil callback; pass a function")
	}
	name := ""
	for _, option := range options {
		name = option.name
	}
	return l.phases[phase].Add(name, fn)
}

// FrameListeners counts the callbacks of all phases. A count that keeps growing
// is a remover that nobody calls. Owner only.
func (l *Loop) FrameListeners() int {
	n := 0
	for i := range l.phases {
		n += l.phases[i].Len()
	}
	return n
}
