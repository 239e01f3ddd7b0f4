package terminal

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// maxWaiting bounds the events that wait for the owner. Past it the terminal is
// read no further until there is room, so none is lost.
const maxWaiting = 1024

// events carries the terminal's events to the owner, and feeds them there.
type events struct {
	quitKeys []input.Key
	waiting  chan tcell.Event
	arrived  *timeplugin.Signal
	heard    atomic.Bool

	input    *input.Input
	canvas   *Canvas
	keyboard *keyboard
	buttons  input.Buttons // those that are down
	origin   time.Time     // of the mouse's timestamps
	unlisten func()
}

func newEvents(a *tactus.App, canvas *Canvas, options Options) *events {
	e := &events{quitKeys: options.QuitKeys, waiting: make(chan tcell.Event, maxWaiting), input: a.Input, canvas: canvas}
	e.origin = time.Now().Add(-time.Second) // a stamp of 0 would mean none
	// Signals are handled in this order, so a repeat is seen before the timeout
	// that it postpones.
	e.arrived = a.Time.NewSignal("terminal.events", e.feedWaiting)
	e.keyboard = newKeyboard(a, options.Holds)
	e.unlisten = a.Lifecycle.OnChange(func(change lifecycle.Change) {
		if change.Pushed && len(change.Reasons) == 1 {
			e.keyboard.onPause()
		}
	})
	e.feedSize()
	return e
}

func (e *events) disconnect() {
	e.unlisten()
	e.arrived.Close()
	e.keyboard.close()
}

// poll runs off the owner until the screen is closed. Once ctx has ended it
// throws events away.
func (e *events) poll(ctx context.Context, screen tcell.Screen, end func()) {
	var paste paste
	for event := screen.PollEvent(); event != nil; event = screen.PollEvent() {
		e.heard.Store(true)
		if event = paste.filter(event); event == nil {
			continue
		}
		if e.endsTheRun(event) {
			end()
		}
		if ctx.Err() != nil {
			continue
		}
		select {
		case e.waiting <- event:
			e.arrived.Raise()
		case <-ctx.Done():
		}
	}
}

func (e *events) endsTheRun(event tcell.Event) bool {
	switch event := event.(type) {
	case *tcell.EventKey:
		s := strokeOf(event)
		isTyped := s.text != "" && e.input.IsTyping()
		return isCtrlC(event) || !isTyped && (slices.Contains(e.quitKeys, s.key) || slices.Contains(e.quitKeys, s.held.Chord(s.key)))
	case *tcell.EventError: // the terminal is gone
		return true
	}
	return false
}

// awaitSilence lets a flood of input, such as a paste, run out. tcell hangs if
// it is closed in the middle of one, and the shell would get the rest.
func (e *events) awaitSilence() {
	const silence, longest = 25 * time.Millisecond, 5 * time.Second
	for waited := time.Duration(0); e.heard.Swap(false) && waited < longest; waited += silence {
		time.Sleep(silence)
	}
}

func (e *events) feedWaiting() {
	for range len(e.waiting) {
		switch event := (<-e.waiting).(type) {
		case *tcell.EventKey:
			e.feedKey(event)
		case *pasted:
			e.feedText(event.text)
		case *tcell.EventMouse:
			e.feedMouse(event)
		case *tcell.EventResize:
			e.canvas.use(func() { e.canvas.screen.Sync() })
			e.feedSize()
		case *tcell.EventFocus:
			if !event.Focused {
				e.keyboard.releaseAll()
				e.buttons = 0
				e.input.ReleaseAll()
			}
		}
	}
}

func (e *events) feedKey(event *tcell.EventKey) {
	s := strokeOf(event)
	key := s.held.KeyToFeed(e.input, s.key)
	// The auto-repeat of a held action is not fed as text, or each repeat would wake the loop.
	continued := key != "" && e.keyboard.strike(key, event.When())
	if continued && e.input.IsTyping() {
		e.input.KeyRepeat(key)
	}
	if !continued || e.input.IsTyping() {
		e.feedText(s.text)
	}
}

// feedText ignores the input plugin's refusals, which it counts in Dropped.
func (e *events) feedText(text string) {
	if strings.ContainsRune(text, badByte) {
		_ = e.input.Type("\xff") // to be refused, so that the loss is counted
		text = strings.ReplaceAll(text, string(badByte), "\uFFFD")
	}
	_ = hostkit.Paste(e.input, text) // typed text has no line ends
}

func (e *events) feedSize() {
	columns, rows := e.canvas.Size()
	// A size of 0 is refused, and the last one stays.
	_ = e.input.Resize(float64(columns*CellWidth), float64(rows*CellHeight), 1)
}

// wheelStep is how far one notch scrolls: three lines, as is usual.
const wheelStep = 3 * CellHeight

var wheelDirections = map[tcell.ButtonMask]input.Vector{
	tcell.WheelUp: {Y: -1}, tcell.WheelDown: {Y: 1}, tcell.WheelLeft: {X: -1}, tcell.WheelRight: {X: 1},
}

// feedMouse ignores the input plugin's errors, which are for numbers that no cell has.
func (e *events) feedMouse(event *tcell.EventMouse) {
	column, row := event.Position()
	mouse := input.Contact{X: (float64(column) + 0.5) * CellWidth, Y: (float64(row) + 0.5) * CellHeight, Time: event.When().Sub(e.origin)}
	if direction, ok := wheelDirections[event.Buttons()]; ok {
		_ = e.input.PointerMove(mouse)
		_ = e.input.Scroll(direction.X*wheelStep, direction.Y*wheelStep)
		return
	}

	// tcell's first five buttons have the input plugin's bits.
	was, now := e.buttons, input.Buttons(event.Buttons()&(tcell.Button6-1))
	e.buttons = now
	if now == was {
		_ = e.input.PointerMove(mouse)
	}
	if released := was &^ now; released != 0 {
		_ = e.input.PointerUp(mouse, released)
	}
	if pressed := now &^ was; pressed != 0 {
		_ = e.input.PointerDown(mouse, pressed)
	}
}
