package game

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// pace decides how often Update runs, and holds the loop awake unless at rest.
//
// Under Hz its stepper only counts steps, and the game's frame callback runs
// them. So the state stays the owner's even if fixedstep is in worker mode.
type pace struct {
	loop    *timeplugin.Loop
	release func() // nil at rest

	world    *fixedstep.World // nil with no Hz
	stepper  fixedstep.Stepper
	step     time.Duration
	owed     atomic.Int64
	leftOver atomic.Uint64 // the bits of the last batch's Alpha
}

func (p *pace) fix(world *fixedstep.World, name string, hz float64) {
	p.world, p.step = world, 1000*time.Second/time.Duration(math.Round(hz*1000))
	p.stepper = fixedstep.Stepper{Name: name, Hz: hz, After: func(b fixedstep.Batch) {
		p.owed.Add(int64(b.Steps))
		p.leftOver.Store(math.Float64bits(b.Alpha))
	}}
}

func (p *pace) run() (err error) {
	switch {
	case p.release != nil:
	case p.world == nil:
		p.release = p.loop.KeepAwake()
	default:
		p.owed.Store(0)
		p.leftOver.Store(0)
		p.release, err = p.world.Add(p.stepper)
	}
	return err
}

func (p *pace) rest() {
	if p.release != nil {
		p.release()
		p.release = nil
	}
}

// updates returns how often Update runs in this frame.
func (p *pace) updates(f timeplugin.Frame) int64 {
	switch {
	case p.world == nil:
		return 1
	case p.release != nil:
		return p.owed.Swap(0)
	case f.Delta > 0:
		return 1 // at rest the frame may be the only one, and its input must be seen
	default:
		return 0
	}
}

// next returns what the Update after last is told of the frame f.
func (p *pace) next(f, last timeplugin.Frame) timeplugin.Frame {
	if p.world != nil {
		f.Number, f.Delta, f.Elapsed = last.Number+1, p.step, last.Elapsed+p.step
	}
	return f
}

func (p *pace) alpha() float64 {
	if p.world == nil || p.release == nil {
		return 1
	}
	return math.Float64frombits(p.leftOver.Load())
}
