package anim

import (
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// To moves *value to target in the time d, from wherever it stands when the track
// starts. It panics if value is nil, target is not finite or d is negative. Safe
// from any goroutine.
func To(value *float64, target float64, d time.Duration, ease motion.Ease) Track {
	mustBeMovable("To", value, target)
	mustNotBeNegative("To", d)
	return Track{func(p *Playback) runner {
		t := &tween{motion: motion.Tween{To: target, Duration: d, Ease: ease}}
		return t.init(p, value, t)
	}, shape{length: d, fixed: never, moves: true}}
}

type tween struct {
	motion motion.Tween
	variable
}

func (t *tween) start(late time.Duration) {
	t.take(t.motion.To, late)
	t.motion.From, t.motion.Elapsed = t.from, 0
}

func (t *tween) advance(d time.Duration) (left time.Duration, done bool) {
	if t.state == taken && !t.playback.seeking { // a seek passes over it
		return 0, false
	}
	if left, done = advanceTween(&t.motion, d, t.playback.jumps()); t.state != taken {
		t.write(valueOf(&t.motion), done)
	}
	return left, done
}

// valueOf gives the same bits as t.Value. That method copies t, which just after Advance
// stalls the processor for a third of a tween's time.
func valueOf(t *motion.Tween) float64 {
	if t.Elapsed > 0 && t.Elapsed < t.Duration {
		share := t.Ease.At(float64(t.Elapsed) / float64(t.Duration))
		if value := t.From + float64((t.To-t.From)*share); math.Abs(value) <= math.MaxFloat64 {
			return value
		}
	}
	return t.Value()
}
