package timeplugin

import (
	"math"
	"math/cmplx"
	"time"
)

// grid tells stamps that wobble around a display's refreshes from those of a
// variable-refresh display, which must not be snapped to anything.
//
// Each recent stamp is a unit vector, whose angle is its place within a refresh.
// Stamps near a grid point the same way, and stamps on no grid cancel out.
type grid struct {
	sum    complex128 // of the vectors, as seen from the latest stamp
	weight float64
	lost   bool

	refresh time.Duration
	gaps    [2 * gridMemory]time.Duration // a ring, for judging a refresh rate that is new
	count   uint
}

const (
	gridMemory = 32 // ticks
	// A wobble of a quarter of a refresh either way gives an agreement of 0.64, and no
	// grid at all about 0.1.
	gridLostUnder, gridFoundOver = 0.3, 0.45
)

// holds takes the next gap, and reports whether to snap it.
func (g *grid) holds(gap, refresh time.Duration, running bool) bool {
	if !running {
		g.sum = complex(cmplx.Abs(g.sum), 0) // after a rest, the grid is where this stamp is
		return false
	}
	if (refresh - g.refresh).Abs() > refresh/100 {
		g.sum, g.weight, g.lost, g.refresh = 0, 0, false, refresh
		for i := g.count - min(g.count, uint(len(g.gaps))); i < g.count; i++ {
			g.add(g.gaps[i%uint(len(g.gaps))], refresh)
		}
	}
	g.gaps[g.count%uint(len(g.gaps))] = gap
	g.count++
	g.add(gap, refresh)
	return refresh > 0 && !g.lost
}

func (g *grid) add(gap, refresh time.Duration) {
	if refresh == 0 {
		return
	}
	const kept = 1 - 1.0/gridMemory
	g.sum = g.sum*cmplx.Rect(kept, 2*math.Pi*float64(gap%refresh)/float64(refresh)) + 1
	g.weight = g.weight*kept + 1
	if agreement := cmplx.Abs(g.sum) / g.weight; agreement < gridLostUnder {
		g.lost = g.weight > 4 // two stamps can cancel out by chance
	} else if agreement > gridFoundOver && g.weight > gridMemory*3/4 {
		g.lost = false
	}
}
