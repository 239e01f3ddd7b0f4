package motion

import (
	"fmt"
	"time"
)

// Decay is the share of something that is left after one second: 0.5 halves it
// every second, and 2 doubles it. Use it for friction, or for a camera that eases
// after the player, in place of a factor for each frame.
type Decay float64

// Over returns the share that is left after d. It is math.Pow(decay, d.Seconds()),
// with the same bits on every platform. It panics if d is negative, or unless the
// decay is finite and 0 or more. Safe from any goroutine.
func (decay Decay) Over(d time.Duration) float64 {
	switch factor := float64(decay); {
	case d < 0 || factor < 0 || !isFinite(factor):
		panic(fmt.Sprintf("tactus: Decay(%v).Over(%v); the decay must be finite, and both must be 0 or more", factor, d))
	case d == 0:
		return 1
	case factor == 0 || d == time.Second:
		return factor
	default:
		return exp(mul(log(factor), seconds(d)))
	}
}

func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }
