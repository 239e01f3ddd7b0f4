package replay

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/seam"
)

const (
	// maxCompared bounds the readings of one turn that playback only compares.
	maxCompared = 1024
	// maxMissed bounds the things that a recording or a playback names as not recorded.
	maxMissed = 32
)

// run is a reading, and how often it was taken in a row.
type run struct {
	seam.Reading

	count int
}

// readings gathers those of one turn.
type readings struct {
	runs     []run
	compared int
}

func isCompared(s seam.Source) bool { return s >= seam.FromPosts && s <= seam.FromInbox }

// pinnedSignals are built-in signals that need not ring in playback as they did live, since
// the recording holds what they brought, or their plugins say when that matters.
var pinnedSignals = []string{pluginName, "lifecycle", "schedule", "budget", "OnDue", "OnJump", "OnPausedPress", "ReportThermal"}

func (rs *readings) add(r seam.Reading) {
	if isCompared(r.Source) {
		if rs.compared == maxCompared || slices.Contains(pinnedSignals, r.Text) {
			return
		}
		rs.compared, r.Text = rs.compared+1, r.Text[:min(len(r.Text), maxName)]
	}
	if n := len(rs.runs); n > 0 && rs.runs[n-1].Reading == r {
		rs.runs[n-1].count++
	} else {
		rs.runs = append(rs.runs, run{r, 1})
	}
}

func (rs *readings) reset() { rs.runs, rs.compared = rs.runs[:0], 0 }

// missed lists what happened that a recording does not hold. It is safe from any goroutine.
type missed struct {
	mu    sync.Mutex
	list  []string
	count atomic.Int32
}

func (m *missed) add(what string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.list) < maxMissed && !slices.Contains(m.list, what) {
		m.list = append(m.list, what)
		m.count.Add(1)
	}
}

// since returns the list from its nth on.
func (m *missed) since(n int) []string {
	if int(m.count.Load()) == n {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.list[n:])
}

// playedTape is the [seam.Tape] of a playback.
type playedTape struct {
	*Replay
	missed missed

	inTurn   bool
	recorded []run // of the running turn
	cursors  [seam.Sources]cursor
	played   readings
}

// cursor is how far the readings of one source have been read.
type cursor struct{ run, used int }

func (t *playedTape) Write(r seam.Reading) {
	if t.inTurn && isCompared(r.Source) {
		t.played.add(r)
	}
}

func (t *playedTape) Read(source seam.Source) (seam.Reading, bool) {
	for c := &t.cursors[source]; c.run < len(t.recorded); *c = (cursor{run: c.run + 1}) {
		if r := &t.recorded[c.run]; r.Source == source && c.used < r.count {
			c.used++
			return r.Reading, true
		}
	}
	return seam.Reading{}, false
}

func (t *playedTape) has(source seam.Source) bool {
	return slices.ContainsFunc(t.recorded, func(r run) bool { return r.Source == source })
}

func (t *playedTape) Miss(what string) { t.missed.add(what) }

func (t *playedTape) IsOutside() bool { return t.isStarted() && !t.hooks.Playing.Load() }

func (t *playedTape) beginTurn(recorded []run) {
	if t.inTurn, t.recorded = true, recorded; len(recorded) > 0 {
		t.cursors = [seam.Sources]cursor{}
	}
	t.played.reset()
}

// endTurn compares what ran with what ran live. It returns why the playback cannot be
// exact if the same signals rang in another order.
func (t *playedTape) endTurn(compare bool) (lost string) {
	recorded := t.recorded
	if t.inTurn, t.recorded = false, nil; !compare || ranAlike(recorded, t.played.runs) {
		return ""
	}
	was, is := tally(recorded), tally(t.played.runs)
	alike := true
	for _, r := range slices.Concat(recorded, t.played.runs) {
		if isCompared(r.Source) && was[r.Reading] != is[r.Reading] {
			alike = false
			t.Miss(describeDifference(r.Reading))
		}
	}
	if alike {
		return fmt.Sprintf("the signals %s rang as %s; make signals in the same order in every run, since they ring in that order",
			signalNames(recorded), signalNames(t.played.runs))
	}
	return ""
}

func ranAlike(recorded, played []run) bool {
	for _, r := range recorded {
		if !isCompared(r.Source) {
			continue
		}
		// A reading of another source can split a run on one side only.
		if len(played) == 0 || played[0].Reading != r.Reading || played[0].count < r.count {
			return false
		}
		if played[0].count > r.count {
			played = slices.Concat([]run{{r.Reading, played[0].count - r.count}}, played[1:])
		} else {
			played = played[1:]
		}
	}
	return len(played) == 0
}

func tally(runs []run) map[seam.Reading]int {
	counts := make(map[seam.Reading]int)
	for _, r := range runs {
		counts[r.Reading] += r.count
	}
	return counts
}

func describeDifference(r seam.Reading) string {
	switch r.Source {
	case seam.FromPosts:
		return "functions that a host or another goroutine posted"
	case seam.FromTask:
		return "tasks that a host or another goroutine sent"
	case seam.FromInbox:
		return fmt.Sprintf("the values that came from outside to the inbox %q", r.Text)
	default:
		return fmt.Sprintf("when the signal %q rang (it was raised from outside, or signals were made in another order)", r.Text)
	}
}

func signalNames(runs []run) string {
	const most = 16
	var names []string
	for _, r := range runs {
		if r.Source == seam.FromSignal && len(names) < most {
			names = append(names, fmt.Sprintf("%q", r.Text))
		}
	}
	return strings.Join(names, ", ")
}
