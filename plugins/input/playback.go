package input

import (
	"fmt"

	"github.com/tactus/tactus/internal/seam"
)

type door = seam.Door[seam.Input[Event]]

// openDoor gives the replay plugin its hooks.
func (in *Input) openDoor() {
	*seam.Of(in) = seam.Input[Event]{
		Playback: in.old.playback, Pin: in.pin, PinPausedPress: in.pinPausedPress, Describe: in.describe, SwapWindow: in.swapWindow,
	}
}

func (in *Input) pin(events []Event) error {
	const mostEvents = 2 * maxQueued // a frame's own, and those that a pause adds
	if len(events) > mostEvents {
		return fmt.Errorf("tactus: a frame has %d input events; it takes at most %d", len(events), mostEvents)
	}
	textBytes := 0
	for i := range events {
		if err := events[i].check(); err != nil {
			return err
		}
		if textBytes += events[i].textBytes(); textBytes > MaxText {
			return fmt.Errorf("tactus: a frame has too much text; it takes at most %d bytes", MaxText)
		}
	}
	in.queue.pin(events)
	return nil
}

func (in *Input) pinPausedPress(press Event) error {
	if err := press.check(); err != nil {
		return err
	}
	in.notePausedPress(press)
	return nil
}

func (in *Input) swapWindow(resize Event) Event {
	was := in.window
	in.window = window{width: resize.X, height: resize.Y, pixelRatio: resize.Value}
	in.fit()
	return Event{Kind: EventResize, X: was.width, Y: was.height, Value: was.pixelRatio}
}

// noteRebinding is for a change of bindings or layers that playback will not make. The
// header holds those from before the first frame.
func (in *Input) noteRebinding() {
	if in.old.playback.IsOutside() && in.loop.Frame().Number > 0 {
		in.old.playback.Miss("a change of bindings or layers from outside any callback")
	}
}

func (in *Input) describe() (lines []string) {
	for _, a := range in.Actions() {
		lines = append(lines, a.describe())
	}
	return lines
}

// describe returns a line such as `"turn": left=KeyA right=KeyD, GamepadLeftX`.
// Recordings store it, so its format must not change.
func (a *Action) describe() string {
	line := fmt.Sprintf("%q", a.name)
	if a.layer.depth > 0 {
		line += fmt.Sprintf(" in layer %q", a.layer.name)
	}
	if a.repeatInterval > 0 {
		line += fmt.Sprintf(" repeating after %v every %v", a.repeatDelay, a.repeatInterval)
	}
	labels := [partCount]string{partY: "y=", partLeft: "left=", partRight: "right=", partUp: "up=", partDown: "down="}
	line += ":"
	for i, c := range a.controls {
		if i > 0 {
			line += ","
		}
		for part, key := range c.keys {
			if key != "" {
				line += " " + labels[part] + string(key)
			}
		}
	}
	return line
}
