package input

import (
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"github.com/tactus/tactus/internal/words"
)

// EventKind says which feeding method an [Event] came from.
type EventKind int

// The kinds of event. Recordings hold these numbers, so they never change.
const (
	EventKeyDown EventKind = iota
	EventKeyUp
	EventAnalog
	EventPointerDown
	EventPointerMove
	EventPointerUp
	EventPointerCancel
	EventWheel
	EventResize
	EventReleaseAll
	EventText
	EventPadConnect
	EventPadDisconnect
	EventCompose

	eventKinds
)

func (k EventKind) String() string {
	return words.Enum("EventKind", k, "key-down", "key-up", "analog", "pointer-down", "pointer-move", "pointer-up",
		"pointer-cancel", "wheel", "resize", "release-all", "text", "pad-connect", "pad-disconnect", "compose")
}

// Event is one call of a feeding method, as a value. The fields that its kind
// does not use are zero.
type Event struct {
	Kind    EventKind
	Key     Key
	ID      int // of the contact, or the index of the pad
	Device  Device
	Repeat  bool          // the key or axis was down already, so this is no press
	Buttons Buttons       // those that went down or up
	X, Y    float64       // a position in the window, a wheel's movement, or the window's size
	Value   float64       // an analog value, or the pixel ratio
	Text    string        // what was typed or pasted, or is being composed
	Erase   int           // how many characters before the caret Text replaces
	Time    time.Duration // of a pointer event; see [Contact]
}

const (
	// With numbers this small, no sum or scaling of them reaches infinity.
	maxMagnitude = 1e9
	maxKeyBytes  = 255
	sizeRange    = "from 0.001 to 1e9"
)

func isNumber(v float64) bool { return math.Abs(v) <= maxMagnitude }

func isSize(v float64) bool { return v >= 0.001 && v <= maxMagnitude }

// textBytes is what e takes of a frame's [MaxText].
func (e *Event) textBytes() int { return len(e.Text) + e.Erase }

func (e *Event) check() error {
	var fault string
	switch {
	case e.Kind < EventKeyDown || e.Kind >= eventKinds:
		fault = "there is no such kind of event"
	case e.Kind <= EventAnalog && e.Key == "" || len(e.Key) > maxKeyBytes:
		fault = fmt.Sprintf("the key's code has %d bytes; it must have from 1 to %d", len(e.Key), maxKeyBytes)
	case e.Kind == EventResize && (!isSize(e.X) || !isSize(e.Y) || !isSize(e.Value)):
		fault = fmt.Sprintf("the window is %v by %v at a pixel ratio of %v; each must be %s", e.X, e.Y, e.Value, sizeRange)
	case !isNumber(e.X) || !isNumber(e.Y):
		fault = fmt.Sprintf("x and y are %v and %v; both must be finite, and within ±1e9", e.X, e.Y)
	case !isNumber(e.Value):
		fault = fmt.Sprintf("the value is %v; it must be finite, and within ±1e9", e.Value)
	case e.Device < Mouse || e.Device > Touch:
		fault = fmt.Sprintf("the device is %v; it must be Mouse, Pen or Touch", e.Device)
	case e.Buttons > allButtons || e.Buttons == 0 && (e.Kind == EventPointerDown || e.Kind == EventPointerUp):
		fault = fmt.Sprintf("the buttons are %d; they must be one or more of Primary, Secondary, Middle, Back and Forward", e.Buttons)
	case len(e.Text) > MaxText:
		fault = fmt.Sprintf("the text has %d bytes; it must have at most %d", len(e.Text), MaxText)
	case e.Text != "" && !utf8.ValidString(e.Text):
		fault = "the text is not UTF-8; convert it, or mend it with strings.ToValidUTF8"
	case e.Erase < 0 || e.Erase > MaxText:
		fault = fmt.Sprintf("it erases %d characters; that must be from 0 to %d", e.Erase, MaxText)
	case (e.Kind == EventPadConnect || e.Kind == EventPadDisconnect) && (e.ID < 0 || e.ID >= maxPads):
		fault = fmt.Sprintf("the pad's index is %d; it must be from 0 to %d", e.ID, maxPads-1)
	default:
		return nil
	}
	return fmt.Errorf("tactus: the input event %v is refused: %s", e.Kind, fault)
}
