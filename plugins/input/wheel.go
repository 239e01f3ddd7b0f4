package input

import (
	"math"
	"time"
)

const (
	// wheelNotch is about how many window pixels hosts feed for a notch of a wheel.
	wheelNotch = 100
	// wheelStep is how far a touchpad scrolls from one press to the next. No wheel's
	// notch is smaller.
	wheelStep = 40
	// wheelRest is how long scrolling stops before the next movement starts anew.
	wheelRest       = 150 * time.Millisecond
	maxWheelPresses = 16 // for one event
)

// wheel turns scrolling into presses of the wheel's keys.
type wheel struct {
	direction Direction
	distance  float64       // since the last press
	uptime    time.Duration // of the last movement
}

func (in *Input) scroll(by Vector) {
	in.frame.wheel = in.frame.wheel.plus(by)
	if by == (Vector{}) || in.old.wheelPressesNoKeys() {
		return
	}
	w, direction := &in.wheel, directionOf(by)
	distance := max(math.Abs(by.X), math.Abs(by.Y))
	goesOn := direction == w.direction && in.uptime-w.uptime < wheelRest
	w.direction, w.uptime = direction, in.uptime
	if w.distance += distance; goesOn && w.distance < wheelStep {
		return
	}
	w.distance = 0
	key := [...]Key{Left: WheelLeft, Right: WheelRight, Up: WheelUp, Down: WheelDown}[direction]
	for range int(min(max(distance/wheelNotch, 1), maxWheelPresses)) {
		in.setButton(key, true)
		in.setButton(key, false)
	}
}
