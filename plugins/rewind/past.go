package rewind

import (
	"slices"
	"sort"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// A keyframe is taken after this many steps or this much game time, whichever comes first.
const (
	keyframeSteps = 32
	keyframeTime  = 500 * time.Millisecond
)

// past is the storage of a history, and the [seam.Watcher] that fills it.
type past struct {
	ctx      *app.Context
	game     seam.Game
	cfg      Config
	held     *bool
	verifier *verifier // nil without Verify

	segments []*segment // oldest first, with no step missing between them
	spare    *segment
	bytes    int // the sum of the segments' sizes
	warned   bool

	// These are the newest segment's, kept here since every step needs them.
	log   seam.StepLog
	now   seam.Moment
	room  int           // for how many more steps
	until time.Duration // or up to which game time
}

// segment is a snapshot and the steps that followed it.
type segment struct {
	keyframe     seam.Moment
	log          seam.StepLog
	keyframeSize int
	size         int // as last counted
}

func (s *segment) first() uint64 { return s.keyframe.Steps() }

func (s *segment) last() uint64 { return s.first() + uint64(s.log.Len()) }

func (p *past) newest() *segment { return p.segments[len(p.segments)-1] }

func (p *past) span() (first, last uint64) {
	if len(p.segments) == 0 {
		return 0, 0
	}
	return p.segments[0].first(), p.newest().last()
}

// segmentOf returns the segment whose keyframe is nearest before a step that is in range.
func (p *past) segmentOf(step uint64) *segment {
	return p.segments[sort.Search(len(p.segments), func(i int) bool { return p.segments[i].first() > step })-1]
}

// logAfter finds the step that followed the given one. The log is nil if none did.
func (p *past) logAfter(step uint64) (log seam.StepLog, index int) {
	if s := p.segmentOf(step); step < s.last() {
		return s.log, int(step - s.first())
	}
	return nil, 0
}

func (p *past) BeginStep() seam.StepLog {
	if p.room <= 0 || p.now.Elapsed() >= p.until {
		p.addKeyframe()
	}
	if p.room--; p.verifier != nil {
		p.verifier.begin()
	}
	return p.log
}

func (p *past) EndStep() {
	if p.verifier != nil {
		p.verifier.check(p.log)
	}
}

func (p *past) Replaced(unrelated bool) {
	step := p.now.Steps()
	if first, last := p.span(); unrelated || step < first || step > last {
		p.drop(0, len(p.segments))
	} else {
		p.forgetAfter(step)
	}
	*p.held = *p.held && !unrelated
	p.addKeyframe()
}

func (p *past) forgetAfter(step uint64) {
	s := p.segmentOf(step)
	p.drop(slices.Index(p.segments, s)+1, len(p.segments))
	s.log.Truncate(int(step - s.first()))
	p.writeTo(s)
}

func (p *past) writeTo(s *segment) {
	p.log, p.room, p.until = s.log, keyframeSteps-s.log.Len(), s.keyframe.Elapsed()+keyframeTime
}

// addKeyframe starts a segment with the live game.
func (p *past) addKeyframe() {
	p.now, p.room = p.game.Now(), 0 // so that the next step tries again if Clone panics
	s := p.spare
	if p.spare = nil; s == nil {
		s = &segment{keyframe: p.game.NewMoment(), log: p.game.NewLog()}
	}
	s.keyframe.CopyFrom(p.now)
	s.log.Truncate(0)
	s.keyframeSize, s.size = s.keyframe.Size(), 0

	if n := len(p.segments); n > 0 && p.log.Len() == 0 {
		p.drop(n-1, n) // the same step, before its state was replaced
	} else if n > 0 {
		p.count(p.newest())
	}
	p.segments = append(p.segments, s)
	p.count(s)
	p.writeTo(s)
	p.trim()
}

func (p *past) count(s *segment) {
	p.bytes -= s.size
	s.size = s.keyframeSize + s.log.Size()
	p.bytes += s.size
}

// trim drops the oldest segments that Keep does not need, or MaxBytes has no room for.
func (p *past) trim() {
	for len(p.segments) > 1 {
		kept := p.now.Elapsed() - p.segments[1].keyframe.Elapsed()
		if kept < p.cfg.Keep {
			if p.bytes <= p.cfg.MaxBytes {
				return
			}
			if !p.warned {
				p.warned = true
				p.ctx.Logger().Warn("the history is shorter than Keep; raise MaxBytes, or make the state smaller", "kept", kept, "bytes", p.bytes)
			}
		}
		p.drop(0, 1)
	}
}

func (p *past) drop(from, to int) {
	for _, s := range p.segments[from:to] {
		p.bytes, p.spare = p.bytes-s.size, s
	}
	p.segments = slices.Delete(p.segments, from, to)
}
