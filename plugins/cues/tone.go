package cues

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/words"
)

// Wave is the shape of a tone.
type Wave int

// The waves. Each prints as its lower-case word.
const (
	Sine Wave = iota
	Square
	Triangle
	Sawtooth
	Noise // a new random level in each cycle, so a low frequency rumbles
)

func (w Wave) String() string {
	return words.Enum("Wave", w, "sine", "square", "triangle", "sawtooth", "noise")
}

// Tone is a synthesised sound.
type Tone struct {
	// Wave is its shape. Unset, it is Sine.
	Wave Wave
	// Frequency is its pitch at the start, from 1 to 20,000 Hz.
	Frequency float64
	// Sweep is the pitch that it glides to by the end. Unset, the pitch stays.
	Sweep float64
	// Gain is its loudness, up to 1. Unset, it is 0.25.
	Gain float64
	// Duration is its length, at most a minute.
	Duration time.Duration
}

const (
	defaultGain   = 0.25
	maxSampleRate = 384000
	attack        = 4 * time.Millisecond // a sound that starts at full level clicks
	pitchRange    = "from 1 to 20000 Hz"
)

func isPitch(hz float64) bool { return hz >= 1 && hz <= 20000 }

func isGain(gain float64) bool { return gain >= 0 && gain <= 1 }

func (t Tone) faults() (errs []error) {
	if t.Wave < Sine || t.Wave > Noise {
		errs = append(errs, app.BadField("Tone.Wave", t.Wave, "Sine, Square, Triangle, Sawtooth or Noise"))
	}
	if !isPitch(t.Frequency) {
		errs = append(errs, app.BadField("Tone.Frequency", t.Frequency, pitchRange))
	}
	if t.Sweep != 0 && !isPitch(t.Sweep) {
		errs = append(errs, app.BadField("Tone.Sweep", t.Sweep, "0 (none), or "+pitchRange))
	}
	if !isGain(t.Gain) {
		errs = append(errs, app.BadField("Tone.Gain", t.Gain, "from 0 to 1"))
	}
	if t.Duration <= 0 || t.Duration > time.Minute {
		errs = append(errs, app.BadField("Tone.Duration", t.Duration, "positive, and at most 1m"))
	}
	return errs
}

// Samples synthesises the tone at rate samples a second, as one channel of
// levels from -1 to 1, so that it sounds the same on every sink. It fades in
// quickly and out over its second half, unless it is for a loop. The result is
// empty for a tone that Define would refuse, or a rate that is not from 1 to
// 384,000. Safe from any goroutine.
func (t Tone) Samples(rate int, loop bool) []float32 {
	if len(t.faults()) > 0 || rate < 1 || rate > maxSampleRate {
		return nil
	}
	samples := make([]float32, max(1, int(math.Round(t.Duration.Seconds()*float64(rate)))))
	n := float64(len(samples))
	step := t.Frequency / float64(rate)
	glide := math.Pow(cmp.Or(t.Sweep, t.Frequency)/t.Frequency, 1/n) // exponential, which the ear hears as a steady glide
	random := rand.New(rand.NewPCG(1, 1))
	phase, noise := 0.0, 0.0
	for i := range samples {
		gain := cmp.Or(t.Gain, defaultGain)
		if !loop {
			gain *= min(1, float64(i)/(attack.Seconds()*float64(rate)), 2*(n-1-float64(i))/n)
		}
		samples[i] = float32(gain * t.Wave.level(phase, noise))
		if phase += step; phase >= 1 {
			phase, noise = phase-math.Floor(phase), 2*random.Float64()-1
		}
		step *= glide
	}
	return samples
}

func (w Wave) level(phase, noise float64) float64 {
	switch w {
	case Square:
		return math.Copysign(1, 0.5-phase)
	case Triangle:
		return 1 - 4*math.Abs(phase-0.5)
	case Sawtooth:
		return 2*phase - 1
	case Noise:
		return noise
	default:
		return math.Sin(2 * math.Pi * phase)
	}
}
