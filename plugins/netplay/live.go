package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/predict"
)

const (
	// minCatchUp is the least number of steps that one late frame may make up for.
	minCatchUp = 8
	// maxQuiet is the longest gap between packets, which otherwise go out with each step.
	maxQuiet = 30 * time.Millisecond
	// patience is how long a match waits for its players before the log says so.
	patience = 3 * time.Second
)

// liveMatch is the frames of a match that is played over a transport.
type liveMatch struct {
	*driver

	table  *table
	checks *checks
	known  knowledge // the table's, as the frame began

	// The match has a clock of its own, since the loop's time scale must not apply.
	clock   *fixedstep.Coordinator
	batch   fixedstep.Batch
	stalled bool
	hasQuit bool
	sentAt  time.Duration
	ping    ping
	waited  time.Duration // for the first answers
}

func newLiveMatch(d *driver, t *table) *liveMatch {
	m := &liveMatch{driver: d, table: t, checks: newChecks(d.game), sentAt: -maxQuiet}
	// While this machine hitched, the others got no further than its rollback allows.
	catchUp := max(minCatchUp, d.cfg.MaxRollback)
	// Neither call can fail, since both configs and the rate have been validated.
	m.clock, _ = fixedstep.NewCoordinator(fixedstep.Config{MaxFrameDelta: m.lengthOf(float64(catchUp)), MaxStepsPerFrame: 2 * catchUp})
	_, _ = m.clock.Add(fixedstep.Stepper{
		Name: "netplay", Hz: d.rules.Hz, After: func(b fixedstep.Batch) { m.batch = b },
		Scale: func() float64 { return predict.Pace(m.stats.Ahead) },
	})
	return m
}

func (m *liveMatch) lengthOf(steps float64) time.Duration {
	return time.Duration(steps / m.rules.Hz * float64(time.Second))
}

func (m *liveMatch) frame(f timeplugin.Frame) {
	isReady, mismatch := m.listen(f.Uptime)
	m.ctx.Report("clock", m.clock.Advance(f.RealDelta, 1))
	if isReady {
		m.step()
	} else {
		m.readActions() // what is pressed before the start is not for the match
		m.noteWait(f.RealDelta)
	}
	t := m.timeline
	if t.halted {
		return
	}
	m.stats.Step, m.stats.Confirmed, m.stats.Waiting = t.step, t.confirmed, !isReady || m.stalled
	// Quit waits until the others have what they need to confirm its step too.
	if isDelivered := m.speak(f); isDelivered && t.hasEnded() && t.confirmed == t.step && !m.hasQuit {
		m.hasQuit = true
		m.quit()
	}
	if mismatch != nil && m.err == nil {
		m.err = fmt.Errorf("tactus: the match cannot start: %w", mismatch)
		m.tape.Miss("the error with which a match could not start")
		m.ctx.Report("handshake", mismatch)
	}
	m.compare()
}

func (m *liveMatch) noteWait(d time.Duration) {
	before := m.waited
	if m.waited += d; before >= patience || m.waited < patience || m.err != nil {
		return
	}
	var silent []int
	m.mu.Lock()
	for player, p := range m.table.remaining {
		if !p.agreed {
			silent = append(silent, player)
		}
	}
	m.mu.Unlock()
	m.ctx.Logger().Info("the match waits for players who have not answered", "players", silent)
}

func (m *liveMatch) listen(now time.Duration) (isReady bool, mismatch error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.table.dropSilent(now, m.cfg.Timeout)
	m.table.settleLeaving()
	m.known = m.table.known
	return m.table.isReady(), m.table.mismatch
}

func (m *liveMatch) step() {
	m.stepping = true
	defer func() { m.stepping = false; m.dropPredictions() }()
	t := m.timeline
	if repeated := t.correct(&m.known); repeated > 0 {
		m.stats.Rollback, m.stats.Rollbacks, m.stats.Repeated = repeated, m.stats.Rollbacks+1, m.stats.Repeated+uint64(repeated)
	}
	for range m.batch.Steps {
		m.sample()
		if m.stalled = !t.advance(&m.known); m.stalled {
			m.stats.Stalls++
			break // the time of the other steps is thrown away
		}
	}
	if m.alpha = m.batch.Alpha; m.stalled || t.step == 0 {
		m.alpha = 1
	}
}

// sample takes this machine's input, unless it has that of the delay after the next step.
// During a stall presses wait in the game's reader, so none is lost.
func (m *liveMatch) sample() {
	count, delay := &m.known.counts[m.me], uint64(m.cfg.InputDelay)
	if *count = max(*count, delay); *count <= m.timeline.step+delay { // the first steps have no input
		*count++
		m.readActions()
		m.layout.quantise(m.known.inputs[m.me].at(*count), m.actions)
	}
}

// speak tells the others of this frame, and reports whether they hold our input of all its steps.
func (m *liveMatch) speak(f timeplugin.Frame) (isDelivered bool) {
	t, step := m.table, m.timeline.step
	var position int64
	if step > 0 {
		position = int64(step)*partsPerStep + int64(m.alpha*partsPerStep)
	}
	m.mu.Lock()
	t.known.counts[m.me], t.claim = m.known.counts[m.me], m.checks.newest
	m.stats.Ahead = t.moveTo(position)
	if m.batch.Steps > 0 || f.Uptime-m.sentAt >= maxQuiet {
		m.sentAt = f.Uptime
		t.post(&m.out)
		t.postGoodbyes(&m.out, 1)
	}
	delivered := t.delivered()
	m.mu.Unlock()

	m.stats.Ping = m.ping.measure(f, m.known.counts[m.me], delivered)
	m.stats.BytesSent += m.out.flush()
	return delivered >= step
}

func (m *liveMatch) compare() {
	own, player := m.findDesync()
	switch {
	case own == nil:
	case m.desynced.Listeners() > 0:
		m.tape.Miss("the desync that OnDesync heard")
		m.desynced.Emit(Desync{Step: own.step, Peer: player, State: own.moment.State()})
	default:
		m.ctx.Report("desync", errors.Join(fmt.Errorf("desync: after step %d the state here differs from player %d's; "+
			"Update must give the same state on every machine, which rewind's Verify helps to check", own.step, player), own.moment.Check()))
	}
}

func (m *liveMatch) findDesync() (own *check, player int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for player, p := range m.table.remaining {
		if own := m.checks.compare(player, p.claim); own != nil {
			return own, player
		}
	}
	return nil, 0
}
