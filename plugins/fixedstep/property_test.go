package fixedstep_test

import (
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
)

type frame struct {
	delta time.Duration
	scale float64
}

func drawConfig(t *rapid.T) fixedstep.Config {
	return fixedstep.Config{
		MaxFrameDelta:    time.Duration(rapid.IntRange(1, 40).Draw(t, "clamp")) * 10 * ms,
		MaxStepsPerFrame: rapid.IntRange(1, 10).Draw(t, "cap"),
		Overrun:          fixedstep.Overrun(rapid.IntRange(0, 2).Draw(t, "policy")),
	}
}

// drawFrames draws frames whose deltas are multiples of grain.
func drawFrames(t *rapid.T, grain time.Duration, scales ...float64) []frame {
	deltas := rapid.OneOf(rapid.Int64Range(0, int64(40*ms/grain)), rapid.Int64Range(0, int64(600*ms/grain)))
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) frame {
		return frame{time.Duration(deltas.Draw(t, "delta")) * grain, rapid.SampledFrom(scales).Draw(t, "scale")}
	}), 20, 200).Draw(t, "frames")
}

func run(t *rapid.T, cfg fixedstep.Config, hz float64, frames []frame) []fixedstep.Batch {
	c, err := fixedstep.NewCoordinator(cfg)
	require.NoError(t, err)
	rec := new(record)
	_, err = c.Add(rec.stepper(hz))
	require.NoError(t, err)
	for _, f := range frames {
		require.NoError(t, c.Advance(f.delta, f.scale))
	}
	return rec.batches
}

// model is the textbook accumulator, for a step of whole nanoseconds.
type model struct {
	cfg        fixedstep.Config
	step, left time.Duration
}

func (m *model) advance(f frame) (b fixedstep.Batch) {
	fed := time.Duration(float64(min(f.delta, m.cfg.MaxFrameDelta)) * f.scale)
	b.Lost = time.Duration(float64(f.delta)*f.scale) - fed
	limit := m.cfg.MaxStepsPerFrame * max(1, int(math.Ceil(f.scale)))
	b.Overrun = int((m.left+fed)/m.step) > limit
	if most := time.Duration(limit) * m.step; m.cfg.Overrun == fixedstep.SlowMotion && fed > most {
		fed, b.Lost = most, b.Lost+fed-most
	}
	for m.left += fed; m.left >= m.step && b.Steps < limit; m.left -= m.step {
		b.Steps++
	}
	if b.Overrun {
		kept := []time.Duration{0, min(m.left, m.cfg.MaxFrameDelta), m.left}[m.cfg.Overrun]
		m.left, b.Lost = kept, b.Lost+m.left-kept
	}
	b.Alpha = float64(m.left%m.step) / float64(m.step)
	return b
}

// On a grid of 5 ms no frame is near a step without being on it, so evening out
// the cadence must change nothing.
func TestBatchesMatchTheTextbookModel(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		cfg, hz := drawConfig(t), rapid.SampledFrom([]float64{2.5, 10, 25, 40, 50, 100, 200}).Draw(t, "hz")
		frames := drawFrames(t, 10*ms, 1, 1, 0, 0.5, 2, 2.5)
		m := model{cfg: cfg, step: time.Duration(float64(time.Second) / hz)}
		for i, got := range run(t, cfg, hz, frames) {
			want := m.advance(frames[i])
			require.InDelta(t, want.Alpha, got.Alpha, 1e-9)
			want.Alpha = got.Alpha
			require.Equal(t, want, got, "frame %d", i)
		}
	})
}

func TestStepsLeftoverAndLostAddUpToTheTimeFed(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		cfg, milliHz := drawConfig(t), rapid.Int64Range(500, 2_000_000).Draw(t, "milliHz")
		frames := drawFrames(t, 1, 1, 1, 1, 0, 0.1, 1.0/3, 7.5)
		const slack = 3 // nanoseconds: one each for the step, the scaled delta and the scaled loss
		step := big.NewRat(1e12, milliHz)
		stepNs, _ := step.Float64()
		tolerance := min(float64(ms), stepNs/4) + slack

		exact := new(big.Rat) // what must be left
		for i, b := range run(t, cfg, float64(milliHz)/1000, frames) {
			fed := new(big.Rat).SetFloat64(frames[i].scale)
			exact.Add(exact, fed.Mul(fed, big.NewRat(int64(frames[i].delta), 1)))
			exact.Sub(exact, new(big.Rat).Mul(step, big.NewRat(int64(b.Steps), 1)))
			exact.Sub(exact, big.NewRat(int64(b.Lost), 1))
			left, _ := exact.Float64()

			require.True(t, b.Alpha >= 0 && float32(b.Alpha) < 1 && b.Lost >= 0, "%+v", b)
			require.LessOrEqual(t, b.Steps, cfg.MaxStepsPerFrame*max(1, int(math.Ceil(frames[i].scale))))
			require.GreaterOrEqual(t, left, -tolerance, "a step ran too early")
			if b.Overrun && cfg.Overrun == fixedstep.Carry {
				require.LessOrEqual(t, left, float64(cfg.MaxFrameDelta+slack))
				continue
			}
			require.LessOrEqual(t, left, stepNs+tolerance, "a step was held too long")
			require.InDelta(t, min(max(left, 0), stepNs), b.Alpha*stepNs, slack+stepNs/1e7)
		}
	})
}

func TestTheSameFramesGiveTheSameStepsWithOrWithoutAnApp(t *testing.T) {
	testkit.Check(t, func(rt *rapid.T) {
		cfg, hz := drawConfig(rt), rapid.Float64Range(0.5, 500).Draw(rt, "hz")
		frames := drawFrames(rt, 1, 1, 0, 0.1, 3)
		r := start(t, func(c *fixedstep.Config) { *c = cfg })
		r.record(77) // a neighbour must make no difference
		rec := r.record(hz)
		for _, f := range frames {
			r.Time.SetScale(f.scale)
			r.Time.StepDuration(f.delta)
		}
		require.Equal(rt, run(rt, cfg, hz, frames), rec.batches)
	})
}
