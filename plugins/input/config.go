package input

import (
	"errors"
	"time"

	"github.com/tactus/tactus/app"
)

// Config is the plugin's config. Edit it with Plugin.Configure. Distances are in
// window pixels, because a finger is the same size whatever the logical size is.
type Config struct {
	// Width and Height are the logical size, which is fitted into the window.
	// Unset, it is the window's own.
	Width, Height float64
	// DeadZone is how far a stick, axis or trigger moves before it counts, from
	// 0 to under 1. The rest is rescaled to reach 1. The default is 0.15.
	DeadZone float64
	// TapDistance is how far a tap or a long press may stray. The default is 12.
	TapDistance float64
	// LongPress is how long a contact rests to be one. The default is 450 ms.
	LongPress time.Duration
	// DragDistance is how far a contact moves to begin a drag. The default is 8.
	DragDistance float64
	// SwipeDistance is how far a swipe goes at least. The default is 48.
	SwipeDistance float64
	// SwipeTime is how long a swipe takes at most, unless it ends in a flick at twice
	// the speed of SwipeDistance in SwipeTime. The default is 300 ms.
	SwipeTime time.Duration
}

func defaults() Config {
	return Config{
		DeadZone:      0.15,
		TapDistance:   12,
		LongPress:     450 * time.Millisecond,
		DragDistance:  8,
		SwipeDistance: 48,
		SwipeTime:     300 * time.Millisecond,
	}
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	errs := []error{checkLogicalSize(c.Width, c.Height)}
	if !(c.DeadZone >= 0 && c.DeadZone < 1) {
		errs = append(errs, app.BadField("DeadZone", c.DeadZone, "from 0 to under 1"))
	}
	distance := func(field string, v float64) {
		if !(v >= 0 && v <= maxMagnitude) {
			errs = append(errs, app.BadField(field, v, "from 0 to 1e9"))
		}
	}
	distance("TapDistance", c.TapDistance)
	distance("DragDistance", c.DragDistance)
	distance("SwipeDistance", c.SwipeDistance)
	if c.LongPress <= 0 {
		errs = append(errs, app.BadField("LongPress", c.LongPress, "positive"))
	}
	if c.SwipeTime <= 0 {
		errs = append(errs, app.BadField("SwipeTime", c.SwipeTime, "positive"))
	}
	return errors.Join(errs...)
}

func checkLogicalSize(width, height float64) error {
	if width == 0 && height == 0 {
		return nil
	}
	var errs []error
	if !isSize(width) {
		errs = append(errs, app.BadField("Width", width, sizeRange+", or 0 along with Height"))
	}
	if !isSize(height) {
		errs = append(errs, app.BadField("Height", height, sizeRange+", or 0 along with Width"))
	}
	return errors.Join(errs...)
}
