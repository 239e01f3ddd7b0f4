package predict_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/predict"
)

const (
	hz   = 60
	tick = time.Second / hz
	ms   = time.Millisecond
)

// match is a server and a client of a game in which the input is a walker's speed.
// The server also moves a rival, whose place is the step's number.
type match struct {
	random          *rand.Rand
	latency, jitter time.Duration
	serverTick      time.Duration
	now, nextStep   time.Duration
	inFlight        []delivery
	stalled, hidden bool // the server, and the client

	step      uint64
	x, held   float64
	inputs    map[uint64]float64
	late      int
	heardSent time.Duration
	heardStep uint64

	walker       predict.Predictor[float64, float64]
	rival        predict.Buffer[float64]
	speed        float64
	predicted    uint64
	shown, other float64
}

type delivery struct {
	at time.Duration
	do func()
}

func newMatch(seed uint64, latency, jitter time.Duration) *match {
	m := &match{
		random: rand.New(rand.NewPCG(seed, 0)), latency: latency, jitter: jitter, serverTick: tick,
		step: 5000, inputs: map[uint64]float64{},
		walker: predict.Predictor[float64, float64]{Hz: hz, Step: func(x, v float64) float64 { return x + v }, Mix: mix},
		rival:  predict.Buffer[float64]{Hz: hz, Mix: mix},
	}
	m.send(func() { m.heardStep = m.step })
	m.run(4*time.Second, func() {})
	m.late = 0
	return m
}

func (m *match) send(do func()) {
	m.inFlight = append(m.inFlight, delivery{m.now + m.latency + time.Duration(m.random.Float64()*float64(m.jitter)), do})
}

// run lets time pass, and calls drawn after each of the client's frames.
func (m *match) run(d time.Duration, drawn func()) {
	for end := m.now + d; m.now < end; m.now += ms {
		for i := 0; i < len(m.inFlight); i++ {
			if due := m.inFlight[i]; due.at <= m.now {
				m.inFlight = slices.Delete(m.inFlight, i, i+1)
				i--
				due.do()
			}
		}
		if m.now >= m.nextStep {
			if m.nextStep += m.serverTick; !m.stalled {
				m.serve()
			}
		}
		if m.now%(16*ms) == 0 && !m.hidden {
			m.shown, _ = m.walker.Advance(m.now, m.input)
			m.other, _ = m.rival.At(m.now)
			drawn()
		}
	}
}

func (m *match) input(step uint64) float64 {
	sent, speed := m.now, m.speed
	m.predicted = step
	m.send(func() {
		m.inputs[step], m.heardSent, m.heardStep = speed, sent, m.step
		if step <= m.step {
			m.late++
		}
	})
	return speed
}

func (m *match) serve() {
	m.step++
	if speed, ok := m.inputs[m.step]; ok {
		m.held = speed
	}
	m.x += m.held
	if step, x, sent, heard := m.step, m.x, m.heardSent, m.heardStep; step%3 == 0 && heard > 0 {
		m.send(func() {
			m.walker.Heard(sent, heard)
			m.walker.Correct(step, x)
			m.rival.Add(m.now, step, float64(step))
		})
	}
}

// moves returns how far a value moved in each frame.
func (m *match) moves(d time.Duration, value *float64) (moves []float64) {
	before := *value
	m.run(d, func() { moves, before = append(moves, *value-before), *value })
	return moves
}

func TestPace(t *testing.T) {
	for ahead, want := range map[float64]float64{0: 1, 1: 0.98, -0.5: 1.01, 2.5: 0.95, 40: 0.95, -40: 1.05} {
		assert.InDelta(t, want, predict.Pace(ahead), 1e-12, "%v ahead", ahead)
	}
}

func TestInputShowsWithinTwoFramesAndIsNeverCorrected(t *testing.T) {
	for seed := range uint64(20) {
		m := newMatch(seed, 100*ms, 20*ms)
		m.speed = 1
		moves := m.moves(3*time.Second, &m.shown)
		assert.Positive(t, moves[1])
		assert.InDelta(t, 0.96, slices.Min(moves[2:]), 0.05)
		assert.InDelta(t, 0.96, slices.Max(moves[2:]), 0.05)

		m.speed = 0
		m.run(time.Second, func() {})
		assert.InDelta(t, m.x, m.shown, 1e-9)
		assert.Zero(t, m.late)
	}
}

func TestACorrectionIsEasedAway(t *testing.T) {
	m := newMatch(1, 100*ms, 0)
	m.x += 100
	moves := m.moves(time.Second, &m.shown)
	assert.Less(t, slices.Max(moves), 16.0)
	assert.GreaterOrEqual(t, slices.Min(moves), 0.0)
	assert.InDelta(t, 100, m.shown, 0.1)
}

func TestItFollowsAServerWhoseClockDrifts(t *testing.T) {
	for _, serverTick := range []time.Duration{tick * 99 / 100, tick * 101 / 100} {
		m := newMatch(1, 50*ms, 5*ms)
		m.serverTick = serverTick
		moves := m.moves(time.Minute, &m.other)
		assert.Zero(t, m.late)
		assert.InDelta(t, 6, m.predicted-m.step, 3, "the way there, and the margin")
		assert.Greater(t, slices.Min(moves), 0.9)
	}
}

func TestItFindsTheServerAgain(t *testing.T) {
	for name, upset := range map[string]func(m *match, on bool){
		"the server stalls":   func(m *match, on bool) { m.stalled = on },
		"the client is away":  func(m *match, on bool) { m.hidden = on },
		"the route is longer": func(m *match, _ bool) { m.latency = 400 * ms },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMatch(1, 50*ms, 5*ms)
			m.speed = 1
			upset(m, true)
			m.run(10*time.Second, func() { require.LessOrEqual(t, m.predicted, m.step+128) })
			upset(m, false)
			m.run(time.Second, func() {})
			m.late, m.speed = 0, 0
			m.run(2*time.Second, func() {})
			assert.Zero(t, m.late)
			assert.InDelta(t, float64(m.latency/tick)+3, m.predicted-m.step, 3)
			assert.InDelta(t, m.x, m.shown, 0.01)
			assert.InDelta(t, float64(m.latency/tick)+4, float64(m.step)-m.other, 3)
		})
	}
}

func TestTheBufferFollowsTheJitter(t *testing.T) {
	m := newMatch(1, 50*ms, 0)
	delay := func() time.Duration { return time.Duration((float64(m.step) - m.other) * float64(tick)) }
	calm := delay()
	assert.Less(t, calm, 130*ms, "the way here, and one gap")

	m.jitter = 80 * ms // enough to reorder the states
	m.run(4*time.Second, func() {})
	assert.Greater(t, delay(), calm+40*ms)
	moves := m.moves(20*time.Second, &m.other)
	uneven := slices.DeleteFunc(slices.Clone(moves), func(move float64) bool { return math.Abs(move-0.96) < 0.05 })
	assert.Less(t, len(uneven), len(moves)/100)
	assert.GreaterOrEqual(t, slices.Min(moves), 0.0)

	m.jitter = 0
	m.run(8*time.Second, func() {})
	assert.InDelta(t, calm, delay(), float64(tick))
}

func TestABacklogDoesNotSendTheBufferBack(t *testing.T) {
	m := newMatch(1, 50*ms, 0)
	resume := m.now + time.Second
	for m.now < resume {
		m.run(ms, func() {})
		for i := range m.inFlight {
			m.inFlight[i].at = max(m.inFlight[i].at, resume)
		}
	}
	assert.GreaterOrEqual(t, slices.Min(m.moves(5*time.Second, &m.other)), 0.0)
	assert.Less(t, float64(m.step)-m.other, 10.0)
}

func TestNothingIsShownBeforeTheServerSpeaks(t *testing.T) {
	p := predict.Predictor[float64, float64]{Hz: hz, Step: math.Max, Mix: mix}
	p.Correct(1, 1)
	_, ok := p.Advance(0, nil)
	assert.False(t, ok)

	b := predict.Buffer[float64]{Hz: hz, Mix: mix}
	_, ok = b.At(0)
	assert.False(t, ok)
	b.Add(0, 9, 7)
	b.Add(0, 9, 8)
	x, ok := b.At(time.Hour)
	assert.True(t, ok)
	assert.InDelta(t, 7, x, 0)
}

func TestAMissingFieldPanics(t *testing.T) {
	const rule = "predict: set Hz above 0, and every function, before the first call"
	assert.PanicsWithValue(t, rule, func() { (&predict.Buffer[float64]{Mix: mix}).Add(0, 0, 0) })
	assert.PanicsWithValue(t, rule, func() { (&predict.Predictor[float64, int]{Hz: hz, Mix: mix}).Correct(0, 0) })
}

func TestAFrameAllocatesNothing(t *testing.T) {
	m := newMatch(1, 50*ms, 0)
	input := func(uint64) float64 { return 1 }
	assert.Zero(t, testing.AllocsPerRun(200, func() {
		m.now += tick
		m.step++
		m.walker.Heard(m.now-100*ms, m.step)
		m.walker.Correct(m.step, 0)
		m.walker.Advance(m.now, input)
		m.rival.Add(m.now, m.step, 0)
		m.rival.At(m.now)
	}))
}
