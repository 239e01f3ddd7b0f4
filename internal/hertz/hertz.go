// Package hertz holds the range that every frame rate and refresh rate must be in.
package hertz

// Max bounds every rate, and with it the length of a ladder.
const Max = 1000

// Range completes "it must be ..." in a message.
const Range = "from 1 to 1000"

// Valid reports whether rate is in [Range]. NaN is not.
func Valid(rate float64) bool { return rate >= 1 && rate <= Max }
