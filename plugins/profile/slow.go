package profile

import (
	"fmt"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// postsName stands for all of a frame's posted functions.
const postsName = "posts"

// SlowFrame is a frame whose work went over its budget.
type SlowFrame struct {
	Number       uint64
	Work, Budget time.Duration
	// Culprit is the name of the callback or stepper that took longest, where runs
	// of one name add up. While callbacks are not recorded it is the longest
	// phase, such as "render". Posted functions count together, as "posts".
	Culprit string
	// Phase is where the culprit ran, and Took is for how long.
	Phase timeplugin.Phase
	Took  time.Duration
}

func (s SlowFrame) String() string {
	return fmt.Sprintf("frame %d took %v of %v; %q took %v", s.Number, rounded(s.Work), rounded(s.Budget), s.Culprit, rounded(s.Took))
}

func (f *frame) slowFrame() SlowFrame {
	return SlowFrame{Number: f.number, Work: f.work, Budget: f.budget, Culprit: f.culprit.name, Phase: f.culprit.phase, Took: f.culprit.took}
}

// identity is what spans that add up have in common.
type identity struct {
	name      string
	phase     timeplugin.Phase
	isStepper bool
}

func (s span) identity() identity { return identity{s.name, s.phase, s.source != frameCallback} }

type culprit struct {
	identity
	took time.Duration
}

// blamer finds culprits. It keeps its map, so that a run of slow frames
// allocates nothing.
type blamer struct{ totals map[identity]time.Duration }

func (b *blamer) find(f *frame, spans []span) culprit {
	worst := culprit{identity{name: postsName, phase: timeplugin.Input}, f.posts}
	consider := func(id identity, took time.Duration) {
		if took > worst.took {
			worst = culprit{id, took}
		}
	}
	if len(spans) == 0 {
		for i, took := range f.phases {
			phase := timeplugin.Phase(i)
			consider(identity{name: phase.String(), phase: phase}, took)
		}
		return worst
	}

	if b.totals == nil {
		b.totals = make(map[identity]time.Duration)
	}
	clear(b.totals)
	var inSteppers time.Duration // of the callback that comes next, and not its own
	for _, s := range spans {
		own := s.duration
		switch s.source {
		case workerStepper:
			continue
		case inlineStepper:
			inSteppers += own
		case frameCallback:
			own, inSteppers = max(0, own-inSteppers), 0
		}
		id := s.identity()
		total := b.totals[id] + own
		b.totals[id] = total
		consider(id, total)
	}
	return worst
}
