package nanos

// MaxRate bounds every frame rate and refresh rate, and with it the length of a ladder.
const MaxRate = 1000

// RateRange completes "it must be ..." in a message.
const RateRange = "from 1 to 1000"

// ValidRate reports whether rate is in [RateRange]. NaN is not.
func ValidRate(rate float64) bool { return rate >= 1 && rate <= MaxRate }
