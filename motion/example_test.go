package motion_test

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/motion"
)

func Example() {
	type State struct {
		Door   motion.Tween
		Camera motion.Spring
		Speed  float64
	}
	const friction = motion.Decay(0.25) // a quarter of the speed is left after a second
	update := func(s State, dt time.Duration) State {
		s.Door.Advance(dt)
		s.Camera.Advance(dt)
		s.Speed *= friction.Over(dt)
		return s
	}

	s := State{
		Door:   motion.Tween{To: 90, Duration: time.Second, Ease: motion.Standard},
		Camera: motion.Spring{Target: 100},
		Speed:  8,
	}
	for range 50 {
		s = update(s, 10*time.Millisecond)
	}
	fmt.Printf("door %.1f, camera %.1f, speed %.1f\n", s.Door.Value(), s.Camera.Value, s.Speed)
	// Output: door 72.2, camera 107.5, speed 4.0
}
