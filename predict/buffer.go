package predict

import (
	"cmp"
	"slices"
	"time"
)

// maxBuffered bounds a Buffer's states.
const maxBuffered = 64

// Buffer turns the server's states, which come seldom and unevenly, into smooth motion.
// It plays them late by just enough that the next one has arrived: the gap between two
// states, and the jitter of the last two seconds up to 150 ms. It keeps the latest 64.
//
// Set the two fields before the first call. One goroutine at a time owns a Buffer.
type Buffer[S any] struct {
	// Hz is the server's steps a second, however few of its states it sends.
	Hz float64
	// Mix returns the state a fraction t of the way between two.
	Mix func(from, to S, t float64) S

	clock  follower
	states []stamped[S] // by step
}

type stamped[S any] struct {
	step  float64
	state S
}

// Add takes the server's state after a step, which arrived at now. States may come out
// of order, twice or never. Owner only.
func (b *Buffer[S]) Add(now time.Duration, step uint64, state S) {
	mustHave(b.Hz, b.Mix != nil)
	i, known := b.search(float64(step))
	if known {
		return
	}
	if i > 0 && i == len(b.states) {
		// Until now, playback could not go past the state before this one.
		const spare = 0.5
		b.clock.observe(b.Hz, now, b.states[i-1].step-spare, behind)
	}
	b.states = slices.Insert(b.states, i, stamped[S]{float64(step), state})
	if len(b.states) > maxBuffered {
		b.states = slices.Delete(b.states, 0, 1)
	}
}

// At returns the state to draw at now. When the states run out, it holds the newest
// and guesses nothing. ok is false until there is one. Owner only.
func (b *Buffer[S]) At(now time.Duration) (shown S, ok bool) {
	if len(b.states) == 0 {
		return shown, false
	}
	if b.clock.count == 0 {
		return b.states[0].state, true
	}
	position, _ := b.clock.advance(b.Hz, now)
	i, _ := b.search(position)
	if i == 0 || i == len(b.states) {
		return b.states[max(i-1, 0)].state, true
	}
	from, to := b.states[i-1], b.states[i]
	return b.Mix(from.state, to.state, (position-from.step)/(to.step-from.step)), true
}

func (b *Buffer[S]) search(step float64) (index int, found bool) {
	return slices.BinarySearchFunc(b.states, step, func(s stamped[S], step float64) int { return cmp.Compare(s.step, step) })
}
