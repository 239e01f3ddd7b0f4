package motion

import (
	"fmt"
	"time"
)

// Tween goes from one value to another in a set time.
type Tween struct {
	From, To          float64
	Duration, Elapsed time.Duration
	Ease              Ease
}

// Advance lets d pass. Elapsed stops at Duration. It panics if d or Duration is
// negative. For one goroutine at a time.
func (t *Tween) Advance(d time.Duration) {
	if d|t.Duration < 0 {
		panic(negativeTimeError{d, t.Duration})
	}
	t.Elapsed += min(d, t.Duration-t.Elapsed)
}

// Done reports whether the time is up. Safe from any goroutine.
func (t Tween) Done() bool { return t.Elapsed >= t.Duration }

// Value returns where the tween stands: exactly From at the start, and exactly To
// once it is done. It panics if that is not finite. Safe from any goroutine.
func (t Tween) Value() float64 {
	value := t.To
	if t.Elapsed < t.Duration {
		value = t.From
		if t.Elapsed > 0 {
			value += mul(t.To-t.From, t.Ease.between(float64(t.Elapsed)/float64(t.Duration)))
		}
	}
	if !isFinite(value) {
		panic(fmt.Sprintf("tactus: a Tween with From %v and To %v; both must be finite, and so must the way between them", t.From, t.To))
	}
	return value
}

// negativeTimeError is a panic's value. It is worded only when printed, which keeps
// Tween.Advance small enough to inline.
type negativeTimeError struct{ step, duration time.Duration }

func (n negativeTimeError) Error() string {
	return fmt.Sprintf("tactus: Advance(%v) of a Tween with Duration %v; both must be 0 or more", n.step, n.duration)
}
