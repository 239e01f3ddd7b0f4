package harden

import (
	"cmp"
	"math"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/health"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// author gives the model a plugin's Context.
var author = app.Define("author", func(c *app.Context) (*app.Context, error) { return c, nil }, timeplugin.Plugin)

// scheduling is the model's account of ordered, one-time and requested callbacks.
type scheduling struct {
	inbox *timeplugin.Inbox[func()]
	place place              // of the last ordered callback that ran
	onces map[*uint64]string // the frame by which each that still waits must run

	request         func()
	asking, asked   atomic.Int64 // calls of request that have begun, and returned
	runs, served    int64        // served is what asking showed at the last run
	askedByTheStart int64        // of this frame
}

type place struct {
	position
	order int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.frame, q.frame), cmp.Compare(p.phase, q.phase), cmp.Compare(p.order, q.order), cmp.Compare(p.added, q.added))
}

func (m *model) watchScheduling() {
	m.inbox = timeplugin.NewInbox(m.App, "inbox", 8, func(fn func()) { fn() })
	m.onces = make(map[*uint64]string)
	m.request, _ = m.Time.OnDemand(timeplugin.Layout, func(timeplugin.Frame) {
		m.runs, m.served = m.runs+1, m.asking.Load()
		assert.LessOrEqual(m.t, m.runs, m.served, "a callback ran unasked")
		m.inCallback()
	})
	m.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) { m.askedByTheStart = m.asked.Load() })
	m.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
		assert.GreaterOrEqual(m.t, m.served, m.askedByTheStart, "a request was lost")
		for due, what := range m.onces {
			assert.Greater(m.t, *due, f.Number, "%s never ran", what)
		}
	}, timeplugin.Order(math.MaxInt))
}

func (m *model) schedulingCall() {
	r, loop := m.owner.random, m.Time
	calls := []func(){
		m.addOrdered, m.addOnce, m.addOnce, m.addOnDemand, m.addSignal, m.inbox.Deliver,
		func() { assert.True(m.t, app.Require(m, author).Guard("quiet", func() {})) },
		func() { app.Require(m, author).Guard("guarded", m.inCallback) },
		func() { m.panics++; m.Report("host", errPlanned) },
		func() { loop.ReportGPU(time.Duration(r.IntN(3000)) * time.Microsecond) },
		func() {
			left := loop.TimeLeft()
			_, inFrame := loop.Phase()
			assert.True(m.t, left >= 0 && left < time.Second, "TimeLeft is %v; in a frame: %v", left, inFrame)
		},
		func() {
			_, declared := app.Lookup(app.Require(m, author), timeplugin.Plugin)
			_, absent := app.Lookup(m, health.Plugin)
			assert.True(m.t, declared && !absent)
		},
	}
	calls[r.IntN(len(calls))]()
}

func (a *actor) schedulingCallFromAnywhere() {
	[]func(){
		a.Time.StepPaused,
		func() { a.send("an inbox's value", &a.values, a.inbox.Send) },
		func() { a.asking.Add(1); a.request(); a.asked.Add(1) },
	}[a.random.IntN(3)]()
}

// placed returns a random place, and a callback that checks that it runs there.
func (m *model) placed(then func(timeplugin.Frame)) (timeplugin.Phase, func(timeplugin.Frame), timeplugin.Option) {
	m.added++
	at := place{position{phase: timeplugin.Phase(m.owner.random.IntN(6)), added: m.added}, m.owner.random.IntN(5) - 2}
	return at.phase, func(f timeplugin.Frame) {
		at.frame = f.Number
		assert.Positive(m.t, at.compare(m.place), "%v ran after %v", at, m.place)
		m.place = at
		phase, inFrame := m.Time.Phase()
		assert.True(m.t, inFrame && phase == at.phase)
		then(f)
		m.inCallback()
	}, timeplugin.Order(at.order)
}

func (m *model) addOrdered() {
	m.keep(m.Time.OnFrame(m.placed(func(timeplugin.Frame) {})), nil)
}

func (m *model) addOnce() {
	due := m.Time.Snapshot().Number + 1
	phase, fn, order := m.placed(func(timeplugin.Frame) {
		assert.Contains(m.t, m.onces, &due, "it ran twice, or after cancel")
		delete(m.onces, &due)
	})
	if now, inFrame := m.Time.Phase(); inFrame && phase > now {
		due--
	}
	m.onces[&due] = "a Once for " + phase.String()
	cancel := m.Time.Once(phase, fn, order)
	m.keep(func() { delete(m.onces, &due); cancel() }, nil)
}

func (m *model) addOnDemand() {
	wanted := false
	request, remove := m.Time.OnDemand(m.placed(func(timeplugin.Frame) {
		assert.True(m.t, wanted, "it ran unasked, or after remove")
		wanted = false
	}))
	removed := false
	m.keep(func() { wanted = !removed; request() }, nil)
	m.keep(func() { wanted, removed = false, true; remove() }, nil)
}

func (m *model) addSignal() {
	closed := false
	s := m.Time.NewSignal("signal", func() {
		assert.False(m.t, closed, "a closed signal ran")
		m.inCallback()
	})
	s.RaiseAfter(time.Duration(m.owner.random.IntN(5)) * time.Millisecond)
	m.keep(s.Raise, nil)
	m.keep(func() { closed = true; s.Close() }, nil)
}
