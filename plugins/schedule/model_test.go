package schedule_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/tactustest"
)

// wish is a timer to schedule, and what its callback does.
type wish struct {
	Timeline schedule.Timeline
	Delay    int64 // frames or milliseconds
	Cancels  int   // the timer to cancel, or -1
	Then     *wish
}

func drawWish(t *rapid.T) *wish {
	w := &wish{
		Timeline: schedule.Timeline(rapid.IntRange(0, 3).Draw(t, "timeline")),
		Delay:    rapid.Int64Range(-2, 120).Draw(t, "delay"),
		Cancels:  rapid.IntRange(-1, 200).Draw(t, "cancels"),
	}
	if rapid.IntRange(0, 2).Draw(t, "then") == 0 {
		w.Then = drawWish(t)
	}
	return w
}

// player carries out wishes on a scheduler or on the model, and notes all that happens.
type player struct {
	after   func(timeline schedule.Timeline, delay int64, fn func()) (cancel func() bool)
	cancels []func() bool
	history []any
}

func (p *player) add(w *wish) {
	number := len(p.cancels)
	p.cancels = append(p.cancels, p.after(w.Timeline, w.Delay, func() {
		p.history = append(p.history, number)
		p.cancel(w.Cancels)
		if w.Then != nil {
			p.add(w.Then)
		}
	}))
}

func (p *player) cancel(number int) {
	if number >= 0 && number < len(p.cancels) {
		p.history = append(p.history, p.cancels[number]())
	}
}

// model is the rules at their plainest: each frame looks through every timer for the
// one that fell due first, again and again.
type model struct {
	now          [4]int64
	delta, scale int64
	timers       []*modelTimer
	firing       *modelTimer
}

type modelTimer struct {
	timeline schedule.Timeline
	due      int64
	live     bool
	from     int64 // the first frame in which it may run
	fn       func()
}

func (m *model) after(timeline schedule.Timeline, delay int64, fn func()) (cancel func() bool) {
	timer := &modelTimer{timeline: timeline, due: m.now[timeline], live: true, from: m.now[schedule.Frames] + 1, fn: fn}
	if m.firing != nil && m.firing.timeline == timeline && timeline != schedule.Frames {
		most := m.delta
		if timeline == schedule.Game {
			most *= m.scale
		}
		if timer.due = max(m.firing.due, timer.due-most); delay > 0 {
			timer.from--
		}
	}
	timer.due += max(delay, 0)
	m.timers = append(m.timers, timer)
	return func() (was bool) {
		was, timer.live = timer.live, false
		return was
	}
}

// ago returns how much real time before the frame a timer fell due, times 6, which
// every scale divides.
func (m *model) ago(timer *modelTimer) int64 {
	switch late := 6 * (m.now[timer.timeline] - timer.due); {
	case timer.timeline == schedule.Frames:
		return 0
	case timer.timeline != schedule.Game:
		return late
	case m.scale == 0:
		return 6 * m.delta
	default:
		return late / m.scale
	}
}

func (m *model) frame(delta, scale, suspended int64, post func()) {
	m.delta, m.scale = delta, scale
	m.now[schedule.Game] += delta * scale
	m.now[schedule.Real] += delta
	m.now[schedule.Frames]++
	m.now[schedule.Wall] += delta + suspended
	post()
	for {
		m.firing, m.timers = nil, slices.DeleteFunc(m.timers, func(timer *modelTimer) bool { return !timer.live })
		for _, timer := range m.timers {
			if timer.from <= m.now[schedule.Frames] && timer.due <= m.now[timer.timeline] && (m.firing == nil || m.ago(timer) > m.ago(m.firing)) {
				m.firing = timer
			}
		}
		if m.firing == nil {
			return
		}
		m.firing.live = false
		m.firing.fn()
	}
}

func TestTimersAgreeWithAPlainModel(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		clock := tactustest.NewClock(utc("2025-01-01 00:00:00"))
		a := must(tactus.New(app.Config{Plugins: []app.Plugin{schedule.Plugin}, Clock: clock}))
		require.NoError(t, a.Start(context.Background()))
		defer func() { require.NoError(t, a.Stop(context.Background())) }()
		s, m := app.Require(a, schedule.Plugin), new(model)

		want := &player{after: m.after}
		got := &player{after: func(timeline schedule.Timeline, delay int64, fn func()) func() bool {
			if timeline == schedule.Frames {
				return s.AfterFrames(int(delay), fn).Cancel
			}
			return s.After(time.Duration(delay)*ms, fn, schedule.On(timeline)).Cancel
		}}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for _, w := range rapid.SliceOfN(rapid.Custom(drawWish), 1, 40).Draw(t, "wishes") {
					want.add(w)
					got.add(w)
				}
			},
			"cancel": func(t *rapid.T) {
				number := rapid.IntRange(0, len(want.cancels)).Draw(t, "number")
				want.cancel(number)
				got.cancel(number)
			},
			"frame": func(t *rapid.T) {
				delta, scale := rapid.Int64Range(0, 40).Draw(t, "delta"), rapid.Int64Range(0, 3).Draw(t, "scale")
				suspended, posted := rapid.Int64Range(0, 20).Draw(t, "suspended"), drawWish(t)
				m.frame(delta, scale, suspended, func() { want.add(posted) })

				require.NoError(t, a.Time.Post(func() { got.add(posted) }))
				a.Time.SetScale(float64(scale))
				clock.Advance(time.Duration(delta+suspended) * ms)
				a.Time.Step(float64(delta))
			},
			"": func(t *rapid.T) { require.Equal(t, want.history, got.history) },
		})
	})
}
