package timeplugin

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// mailbox holds the work that waits for the owner: posted functions and signals.
// Its times are those of the timeline.
type mailbox struct {
	everWatched bool // turns has had a listener

	link    hostLink
	signals signalSet
	posts   postQueue
	between interlude
	turns   *app.Event[seam.Turn]
	timing  *seam.Timing // the timeline's, for turns
	tape    *seam.Playback
	report  func(callback string, err error)

	now       time.Duration // of the latest tick or step
	nextBatch time.Duration // in a pause, the earliest time for more posts
}

func (m *mailbox) init(c *app.Context, maxPosts int, timing *seam.Timing) {
	m.timing, m.posts.zones, m.signals.zones = timing, seam.Of(c).Zones, seam.Of(c).Zones
	m.tape, m.signals.tape = seam.Of(c).Playback, seam.Of(c).Playback
	m.posts.limit, m.signals.deadline = maxPosts, nanos.Never
	m.turns, m.report = app.NewEvent[seam.Turn](c, "turn"), c.Report
}

// post queues fn. place is nil, except for PostFromOutside.
func (l *Loop) post(fn func(), place *int) error {
	queue := &l.mail.posts
	if l.playback.IsAudience() || place != nil && l.playback.Hosted.Load() {
		queue = &l.audience.posts
	}
	first, err := queue.push(fn, place)
	if first {
		l.mail.link.requestTick()
	}
	return err
}

// runPosts runs the functions that were posted before it began.
func (m *mailbox) runPosts() {
	m.tape.Write(seam.Reading{Source: seam.FromPosts, Value: int64(m.posts.collect())})
	m.posts.run(m.report)
}

func (m *mailbox) signalsDue() bool { return m.signals.raised.Load() || m.signals.deadline <= m.now }

// deliverSignals runs one round of the handlers that are raised or due.
func (m *mailbox) deliverSignals() {
	if m.signalsDue() {
		m.ringSignals()
	}
}

func (m *mailbox) ringSignals() {
	if m.isWatched() {
		defer m.endTurn(m.beginTurn(seam.TurnSignals, Frame{}))
	}
	if m.tape.Hosted.Load() {
		m.signals.ringOnly(false, m.now, m.report)
	} else {
		m.signals.ring(m.now, m.report)
	}
	if len(m.between.waiting) > 0 {
		m.runInterlude()
	}
}

// flushSignals delivers until no handler is raised or due, because in Stop there is
// no next tick. The bound is for one that always raises itself.
func (m *mailbox) flushSignals() {
	const maxRounds = 100
	for round := 0; round < maxRounds && m.signalsDue(); round++ {
		m.deliverSignals()
	}
}

// deliverPosts runs, outside any frame, the functions that were posted before it began.
func (m *mailbox) deliverPosts() {
	if !m.posts.pending() {
		return
	}
	if m.isWatched() {
		defer m.endTurn(m.beginTurn(seam.TurnPosts, Frame{}))
	}
	m.runPosts()
}

// deliverPostsInPause runs at most one batch an interval, so that a function
// that posts itself does not spin.
func (m *mailbox) deliverPostsInPause(interval time.Duration) {
	if m.posts.pending() && m.now >= m.nextBatch {
		m.nextBatch = nanos.Add(m.now, interval)
		m.deliverPosts()
	}
}

// untilSignal returns how long it is until a handler must run, or nanos.Never. For
// one that is raised already that is soon: at once, a handler that raises its own
// signal would spin.
func (m *mailbox) untilSignal(soon time.Duration) time.Duration {
	wait := until(m.signals.deadline, m.now)
	if m.signals.raised.Load() {
		return min(wait, soon)
	}
	return wait
}

// wait returns how long a loop that runs no frames may rest, or nanos.Never.
func (m *mailbox) wait(interval time.Duration) time.Duration {
	wait := m.untilSignal(interval)
	if m.posts.pending() {
		wait = min(wait, m.nextBatch-m.now)
	}
	return wait
}
