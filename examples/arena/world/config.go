package world

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/app"
)

// maxCells bounds the grid, which every step clears.
const maxCells = 1 << 16

// Config describes a world. Lengths are in units, which the page draws at about
// a pixel each, and y grows downwards.
type Config struct {
	Width, Height float64
	// Gravity is in units a second squared. A negative one pulls up.
	Gravity float64
	// CellSize is the side of a grid cell. It changes the cost, not the rules.
	CellSize float64
	// Sight is how far a player hears of other bodies.
	Sight float64
	// Orbs and Bumpers are how many of each the world holds.
	Orbs, Bumpers int
}

// Defaults returns a world for about four players. Safe from any goroutine.
func Defaults() Config {
	return Config{Width: 2400, Height: 1400, Gravity: 260, CellSize: 200, Sight: 700, Orbs: 24, Bumpers: 8}
}

// Check reports every wrong value in c. It puts prefix before each field's name,
// so that a fault is traced to its line in the config that c is part of. Safe from
// any goroutine.
func (c Config) Check(prefix string) error {
	var faults []error
	within := func(field string, value, low, high float64) bool {
		if value >= low && value <= high { // false for NaN
			return true
		}
		faults = append(faults, app.BadField(prefix+field, value, fmt.Sprintf("from %g to %g", low, high)))
		return false
	}
	width := within("Width", c.Width, 400, 100_000)
	height := within("Height", c.Height, 400, 100_000)
	within("Gravity", c.Gravity, -5000, 5000)
	if within("CellSize", c.CellSize, 10, 100_000) && width && height && cells(c.Width, c.CellSize)*cells(c.Height, c.CellSize) > maxCells {
		faults = append(faults, app.BadField(prefix+"CellSize", c.CellSize, fmt.Sprintf("large enough that %d cells cover the world", maxCells)))
	}
	within("Sight", c.Sight, 100, 200_000)
	within("Orbs", float64(c.Orbs), 0, 500)
	within("Bumpers", float64(c.Bumpers), 0, 100)
	return errors.Join(faults...)
}
