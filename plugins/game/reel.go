package game

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// takeSteps is how many steps a take has at most.
	takeSteps = 32
	// maxStride bounds how many takes share a snapshot, and so what going back costs.
	maxStride = 32
)

// reel is a [seam.Reel]: all that a game has done while a recording is watched.
type reel struct {
	runner   *runner
	maxBytes int
	bytes    int

	takes   []*take
	dropped int  // takes, before those
	stride  int  // one take in so many has a snapshot
	cut     bool // the state has changed other than by a logged step
	marks   []mark
	first   uint64 // the frame of marks[0]

	shown   moment
	shownAt place
	past    *mark // of the frame that is drawn, unless that is the latest
}

// take is consecutive steps.
type take struct {
	start    *moment // nil if it follows from the take before
	size     int     // of start
	afterCut bool    // so it must keep its start
	checked  bool
	log      *stepLog
}

// place is a point between two steps. Takes count from 1.
type place struct{ take, step int }

func (p place) isAfter(q place) bool { return p.take > q.take || p.take == q.take && p.step > q.step }

// mark is the end of a frame.
type mark struct {
	place

	frame timeplugin.Frame
	alpha float64
	me    int
}

func (r *runner) newReel(maxBytes int) seam.Reel {
	r.reel = &reel{runner: r, maxBytes: maxBytes, stride: 1, cut: true, first: 1, shown: *r.newMoment()}
	return r.reel
}

func (r *runner) bookmark() (restore func()) {
	kept := r.now
	kept.state, kept.loops = r.now.state.fresh(), slices.Clone(r.now.loops)
	return func() {
		r.now.assign(&kept)
		r.reel.noteCut()
	}
}

func (r *reel) noteCut() {
	if r != nil {
		r.cut = true
	}
}

func (r *reel) take(number int) *take { return r.takes[number-r.dropped-1] }

func (r *reel) newest() int { return r.dropped + len(r.takes) }

// logOfStep returns the log for the step that is about to run.
func (r *reel) logOfStep() *stepLog {
	if r.cut || r.take(r.newest()).log.Len() == takeSteps {
		r.addTake()
	}
	return r.take(r.newest()).log
}

func (r *reel) addTake() {
	g := r.runner
	t := &take{afterCut: r.cut, log: &stepLog{input: g.stage.input.NewLog()}}
	if r.cut || r.newest()%r.stride == 0 {
		t.start = g.newMoment()
		g.ctx.Report(g.rules.Name+".Clone", guard.Run(func() {
			t.start.CopyFrom(&g.now)
			t.size = t.start.Size()
		}))
		r.bytes += t.size
	}
	if len(r.takes) > 0 {
		r.bytes += r.take(r.newest()).log.Size()
	}
	r.takes, r.cut = append(r.takes, t), false
	for r.bytes > r.maxBytes {
		if !r.thin() && !r.dropOldest() {
			return
		}
	}
}

// thin gives up every other snapshot that can be computed again.
func (r *reel) thin() bool {
	if r.stride == maxStride {
		return false
	}
	r.stride *= 2
	for i, t := range r.takes {
		if i > 0 && t.start != nil && !t.afterCut && (r.dropped+i)%r.stride != 0 {
			r.bytes, t.start = r.bytes-t.size, nil
		}
	}
	return true
}

// dropOldest forgets the frames before the second snapshot.
func (r *reel) dropOldest() bool {
	n := 1 + slices.IndexFunc(r.takes[1:], func(t *take) bool { return t.start != nil })
	if n == 0 || len(r.marks) == 0 || r.marks[len(r.marks)-1].take <= r.dropped+n {
		return false
	}
	r.bytes -= r.takes[0].size
	for _, t := range r.takes[:n] {
		r.bytes -= t.log.Size()
	}
	clear(r.takes[:n])
	r.takes, r.dropped = r.takes[n:], r.dropped+n
	for r.marks[0].take <= r.dropped {
		r.marks, r.first, r.bytes = r.marks[1:], r.first+1, r.bytes-int(unsafe.Sizeof(mark{}))
	}
	return true
}

func (r *reel) Mark() {
	g := r.runner
	if r.cut = r.cut || g.driver != nil; r.cut { // The steps of a match are not logged.
		r.addTake()
	}
	m := mark{place: place{r.newest(), r.take(r.newest()).log.Len()}, frame: g.loop.Frame()}
	m.alpha, m.me = g.viewpoint()
	r.marks, r.bytes = append(r.marks, m), r.bytes+int(unsafe.Sizeof(m))
}

func (r *reel) First() uint64 { return r.first }

func (r *reel) Show(frame uint64) error {
	r.past = nil
	if frame < r.first || frame+1 >= r.first+uint64(len(r.marks)) {
		return nil
	}
	m := r.marks[frame-r.first]
	if err := r.goTo(m.place); err != nil {
		return fmt.Errorf("tactus: game %q cannot go back: %w", r.runner.rules.Name, err)
	}
	r.past = &m
	return nil
}

// goTo brings shown to a place, from the last snapshot before it or from where it is.
func (r *reel) goTo(to place) error {
	from := place{take: to.take}
	for r.take(from.take).start == nil {
		from.take--
	}
	if from.isAfter(r.shownAt) || r.shownAt.isAfter(to) {
		t := r.take(from.take)
		err := guard.Run(func() { r.shown.CopyFrom(t.start) })
		if !t.checked {
			err = errors.Join(err, t.start.Check())
		}
		if t.checked, r.shownAt = err == nil, from; err != nil {
			r.shownAt = place{}
			return err
		}
	}
	for at := &r.shownAt; *at != to; {
		if log := r.take(at.take).log; at.step < log.Len() {
			_ = r.runner.stepLogged(&r.shown, log, at.step) // a panic was reported when the step first ran
			at.step++
		} else {
			*at = place{take: at.take + 1}
		}
	}
	return nil
}
