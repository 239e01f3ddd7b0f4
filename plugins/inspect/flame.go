package inspect

import (
	"cmp"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

const (
	// A slice is left out if more than this many like it would fit in its frame.
	maxSlicesAcross = 1000
	maxCosts        = 8
)

// flameChart is one frame, cut down to what a page can draw.
type flameChart struct {
	Slices []seam.Slice
	Costs  []cost // the names with most time of their own
}

type cost struct {
	Kind, Name string
	Runs       int
	Self       time.Duration
}

func newFlameChart(all []seam.Slice) *flameChart {
	var total time.Duration
	for _, s := range all {
		if s.Depth == 0 && s.Track == seam.LoopTrack {
			total += s.Duration
		}
	}
	chart := &flameChart{Costs: costsOf(all)}
	for _, s := range all {
		// A run of one name is drawn as one slice, so that a thousand small ones show.
		if last := len(chart.Slices) - 1; last >= 0 && isNextOfRun(chart.Slices[last], s) {
			chart.Slices[last].Duration += s.Duration
			chart.Slices[last].Self += s.Self
		} else {
			chart.Slices = append(chart.Slices, s)
		}
	}
	chart.Slices = slices.DeleteFunc(chart.Slices, func(s seam.Slice) bool {
		return s.Kind != seam.KindFrame && s.Duration <= total/maxSlicesAcross
	})
	return chart
}

func isNextOfRun(a, b seam.Slice) bool {
	return a.Name == b.Name && a.Kind == b.Kind && a.Depth == b.Depth && a.Track == b.Track && a.Start+a.Duration == b.Start
}

func costsOf(all []seam.Slice) []cost {
	var costs []cost
	places := make(map[cost]int)
	for _, s := range all {
		if s.Self == 0 || s.Track == seam.WorkerTrack {
			continue
		}
		key := cost{Kind: s.Kind, Name: s.Name}
		place, ok := places[key]
		if !ok {
			place, places[key], costs = len(costs), len(costs), append(costs, key)
		}
		costs[place].Runs++
		costs[place].Self += s.Self
	}
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.Self, a.Self) })
	return costs[:min(len(costs), maxCosts)]
}
