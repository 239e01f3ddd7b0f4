package game

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// pace decides how often Update runs, and holds the loop awake unless at rest.
//
// Under Hz its stepper only counts steps, and the game's frame callback runs
// them. So the state stays the owner's even if fixedstep is in worker mode.
type pace struct {
	loop    *timeplugin.Loop
	name    string
	release func() // nil at rest

	world     *fixedstep.World // nil with no Hz
	stepper   fixedstep.Stepper
	counter   seam.Counter // the stepper, while it is added
	step      time.Duration
	pending   atomic.Int64
	alphaBits atomic.Uint64 // the bits of the last batch's Alpha
}

func (p *pace) setHz(world *fixedstep.World, hz float64) {
	p.world, p.step = world, 1000*time.Second/time.Duration(math.Round(hz*1000))
	p.stepper = fixedstep.Stepper{Name: p.name, Hz: hz, After: func(b fixedstep.Batch) {
		p.pending.Add(int64(b.Steps))
		p.alphaBits.Store(math.Float64bits(b.Alpha))
	}}
}

func (p *pace) run() (err error) {
	if p.release != nil {
		return nil
	}
	if p.world != nil {
		p.pending.Store(0)
		p.alphaBits.Store(0)
		if p.counter, err = seam.Of(p.world).AddCounter(p.stepper); err != nil {
			return err
		}
	}
	p.release = p.loop.KeepAwake()
	return nil
}

func (p *pace) rest() {
	if p.isStepping() {
		p.counter.Remove()
	}
	if p.release != nil {
		p.release()
		p.release, p.counter = nil, nil
	}
}

// causes names the game for Loop.Why.
func (p *pace) causes() []timeplugin.Cause {
	if p.release == nil {
		return nil
	}
	return []timeplugin.Cause{{Kind: "game", Name: p.name}}
}

// updates returns how often Update runs in this frame. At rest that is once,
// because this frame may be the only one and its input must be seen.
func (p *pace) updates() int64 {
	if p.isStepping() {
		return p.pending.Swap(0)
	}
	return 1
}

func (p *pace) isStepping() bool { return p.counter != nil }

// delta returns the game time that one Update covers in the frame f.
func (p *pace) delta(f timeplugin.Frame) time.Duration {
	if p.world == nil {
		return f.Delta
	}
	return p.step
}

func (p *pace) alpha() float64 {
	if !p.isStepping() {
		return 1
	}
	return math.Float64frombits(p.alphaBits.Load())
}
