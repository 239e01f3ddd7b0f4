package adaptive

import "time"

// verdict is a sample after judging.
type verdict struct {
	at                time.Duration
	late, busy, heavy bool // busy is set only on late samples
}

// Counts are the samples that decided a move.
type Counts struct {
	Samples int
	Late    int
	// Busy are late samples whose work filled most of the frame, or under
	// Predictive, whose work or GPU time exceeded it.
	Busy  int
	Heavy int // samples whose work would crowd the next higher rung
}

// unexplained reports whether most of the late samples had time to spare.
func (c Counts) unexplained() bool { return 2*c.Busy < c.Late }

func (c *Counts) add(v verdict, n int) {
	c.Samples += n
	if v.late {
		c.Late += n
	}
	if v.busy {
		c.Busy += n
	}
	if v.heavy {
		c.Heavy += n
	}
}

// window keeps running counts over the samples of a sliding span.
type window struct {
	Counts
	span   time.Duration
	ring   []verdict
	oldest int
}

func newWindow(span time.Duration, maxFPS float64) window {
	const margin = 1.05 // a rung may be 1% over maxFPS, and stamps jitter
	return window{span: span, ring: make([]verdict, int(span.Seconds()*maxFPS*margin)+2)}
}

func (w *window) push(v verdict) {
	for w.Samples == len(w.ring) || (w.Samples > 0 && v.at-w.ring[w.oldest].at >= w.span) {
		w.add(w.ring[w.oldest], -1)
		w.oldest = (w.oldest + 1) % len(w.ring)
	}
	w.ring[(w.oldest+w.Samples)%len(w.ring)] = v
	w.add(v, 1)
}

func (w *window) clear() { w.Counts = Counts{} }
