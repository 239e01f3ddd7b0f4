package world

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

// Cells returns the size of the grid, which every step clears. Safe from any goroutine.
func (c Config) Cells() int { return cells(c.Width, c.CellSize) * cells(c.Height, c.CellSize) }
