package motion_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/motion"
)

// The sums are of every bit of thousands of results. CI runs this on amd64, 386,
// arm64 and wasm. A change of a sum breaks users' recordings.
func TestTheSameBitsOnEveryPlatform(t *testing.T) {
	for _, c := range []struct {
		name, want string
		results    func(add func(float64))
	}{
		{"tweens", "b7f761e43df8be37", tweenResults},
		{"springs", "bda0a7701657b9de", springResults},
		{"decays", "d6744abcd04d189c", decayResults},
		{"steps, timed springs and flings", "db0712b3e605ffc8", laterResults},
	} {
		sum := fnv.New64a()
		c.results(func(x float64) { fmt.Fprintf(sum, "%x,", math.Float64bits(x)) })
		assert.Equal(t, c.want, fmt.Sprintf("%016x", sum.Sum64()), c.name)
	}
}

func tweenResults(add func(float64)) {
	for _, ease := range eases {
		tween := motion.Tween{From: -3.7, To: 1234.56, Duration: time.Second, Ease: ease}
		for !tween.Done() {
			tween.Advance(3_333_331)
			add(tween.Value())
		}
	}
}

func springResults(add func(float64)) {
	for _, stiffness := range []float64{0, 3.3, 170, 1e6} {
		for _, damping := range []float64{0, 0.7, 20, 26.1, 900} {
			for _, step := range []time.Duration{ms, 16_666_667, 333 * ms} {
				s := motion.Spring{Value: 0.1, Velocity: -7, Target: 99.9, Stiffness: stiffness, Damping: damping, Mass: 1.3}
				for i := range 100 {
					if i == 30 {
						s.Target = -5.5
					}
					s.Advance(step)
					add(s.Value)
					add(s.Velocity)
					add(s.Swing)
				}
			}
		}
	}
}

func decayResults(add func(float64)) {
	for _, decay := range []motion.Decay{1e-9, 0.003, 0.5, 0.71, 0.999, 1, 1.07, 12} {
		for d := time.Duration(1); d < time.Minute; d += d/7 + 1 {
			add(decay.Over(d))
		}
	}
}

func laterResults(add func(float64)) {
	for i := range 300 {
		share := float64(i) / 299
		add(motion.Steps(7).At(share))
		add(motion.StepsAtStart(100).At(share))
		s := motion.TimedSpring(time.Duration(i+1)*7*ms, float64(i-150)/151)
		add(s.Stiffness)
		add(s.Damping)
	}
	for _, velocity := range []float64{-90, 0, 33.3, 777, 1e5} {
		for _, value := range []float64{-40.4, 0.1, 250} {
			for _, step := range []time.Duration{ms, 16_666_667, 333 * ms} {
				f := motion.Fling{Value: value, Velocity: velocity, Bounded: true, Min: -1.5, Max: 200}
				for range 300 {
					f.Advance(step)
					add(f.Value)
					add(f.Velocity)
				}
			}
		}
	}
}
