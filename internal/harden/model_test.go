package harden

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// model is an app and what it owes. The plain fields are touched only by
// callbacks, so the race detector proves that all of those run on the owner.
type model struct {
	*tactus.App
	t         *testing.T
	scheduler *schedule.Scheduler
	world     *fixedstep.World
	jump      *input.Action
	reader    *input.Reader
	scheduling

	owner   *actor
	budget  int      // random calls that callbacks may still make
	undo    []func() // removers, lifts and releases
	last    position
	added   int
	reasons int
	fps     float64
	inTimer bool

	panics, reported, readings int

	mu       sync.Mutex
	promises []*promise
	timers   []func()
	reports  atomic.Int64 // of heat
}

// position orders frame callbacks: by frame, then phase, then registration.
type position struct {
	frame uint64
	phase timeplugin.Phase
	added int
}

// promise is something that must end exactly once.
type promise struct {
	what string
	ends atomic.Int32
}

func (m *model) promise(what string) *promise {
	p := &promise{what: what}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.promises = append(m.promises, p)
	return p
}

var errPlanned = errors.New("a planned panic")

func newModel(t *testing.T, seed uint64) *model {
	t.Helper()
	m := &model{t: t, budget: 3000}
	m.owner = m.newActor(seed, "owner")
	var err error
	m.App, err = tactus.New(app.Config{
		Plugins: []app.Plugin{schedule.Plugin, fixedstep.Plugin, author},
		Logger:  slog.New(slog.DiscardHandler),
		OnError: func(err error) {
			assert.ErrorIs(t, err, errPlanned)
			m.reported++
		},
		Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.IdleFPS, c.Adaptive.Floor, c.MaxPosts = 1000, 500, 250, 32
			c.SleepWhenIdle, c.IdleAfter, c.Pacing = seed%3 > 0, 0, timeplugin.Pacing(seed/2%3)
		})},
	})
	require.NoError(t, err)
	m.scheduler, m.world = app.Require(m, schedule.Plugin), app.Require(m, fixedstep.Plugin)
	m.jump, m.reader, m.fps = m.Input.Bind("jump", input.Space), m.Input.NewReader(), 1000

	m.Time.OnRate(func(c timeplugin.RateChange) {
		assert.InEpsilon(t, m.fps, c.From, 0.0101, "rate events form one chain")
		m.fps = c.To
	})
	m.watchScheduling()
	m.Time.OnThermal(func(adaptive.Thermal) { m.readings++ })
	m.Lifecycle.OnChange(func(c lifecycle.Change) {
		if m.reasons--; c.Pushed {
			m.reasons += 2
		}
		assert.Len(t, c.Reasons, m.reasons, "lifecycle events form one chain")
	})
	return m
}

// inCallback is the body of every callback: more random calls, or a panic.
func (m *model) inCallback() {
	for n := m.owner.random.IntN(3); n > 0 && m.budget > 0; n-- {
		m.budget--
		m.ownerCall()
	}
	if m.owner.random.IntN(50) == 0 {
		m.panics++
		panic(errPlanned)
	}
}

func (m *model) keep(undo func(), err error) {
	if err != nil {
		assert.ErrorIs(m.t, err, timeplugin.ErrStopped)
		return
	}
	m.undo = append(m.undo, undo)
}

func (m *model) keepTimer(timer schedule.Timer, err error) { m.keep(func() { timer.Cancel() }, err) }

func (m *model) ownerCall() {
	r, loop := m.owner.random, m.Time
	soon := time.Duration(r.IntN(5000)) * time.Microsecond
	timeline := schedule.On([]schedule.Timeline{schedule.Game, schedule.Real, schedule.Wall}[r.IntN(3)])
	undo := func() {
		if len(m.undo) > 0 {
			m.undo[r.IntN(len(m.undo))]()
		}
	}
	calls := []func(){
		m.addFrameCallback, undo, undo, undo, undo, undo, undo, m.owner.anyCall, m.owner.anyCall,
		m.schedulingCall, m.schedulingCall, m.schedulingCall, m.schedulingCall, m.schedulingCall, m.schedulingCall,
		func() { m.addTimer(func(fn func()) schedule.Timer { return m.scheduler.After(soon, fn, timeline) }) },
		func() { m.addTimer(func(fn func()) schedule.Timer { return m.scheduler.AfterFrames(r.IntN(4), fn) }) },
		func() {
			m.addTimer(func(fn func()) schedule.Timer { return m.scheduler.At(m.Clock.FrameTime().Add(soon), fn) })
		},
		func() { m.addTimer(func(fn func()) schedule.Timer { return m.scheduler.AtFrame(r.Int64N(100), fn) }) },
		func() {
			m.keepTimer(m.scheduler.Cycle(schedule.Hz(300), func(schedule.Run) { m.inCallback() }, timeline))
		},
		func() {
			m.keepTimer(m.scheduler.Effect(schedule.EveryFrame(), soon, func(schedule.Run) { m.inCallback() }))
		},
		func() { m.keepTimer(m.scheduler.Cron("* * * * *", func(schedule.CronRun) { m.inCallback() })) },
		func() {
			m.keepTimer(m.scheduler.BackgroundCycle(schedule.Every(time.Millisecond), func(context.Context, schedule.Run) error { loop.Wake(); return nil }))
		},
		func() { m.keep(m.world.Add(fixedstep.Stepper{Hz: 400, Step: func(fixedstep.Step) { m.inCallback() }})) },
		func() { m.keep(loop.Limit("limit", float64(500+r.IntN(500)))) },
		func() { m.keep(loop.KeepAwake(), nil) },
		func() { m.keep(loop.Measure(func(timeplugin.Measurement) { m.inCallback() }), nil) },
		func() { m.keep(loop.MeasureCallbacks(func(timeplugin.CallbackMeasurement) {}), nil) },
		func() { m.keep(loop.OnRate(func(timeplugin.RateChange) { m.inCallback() }), nil) },
		func() { m.keep(m.Lifecycle.OnChange(func(lifecycle.Change) { m.inCallback() }), nil) },
		func() { m.keep(m.Input.OnEvent(func(input.Event) { m.inCallback() }), nil) },
		func() {
			_, err := loop.SetRate([]float64{timeplugin.Auto, 600, 1000}[r.IntN(3)])
			assert.NoError(m.t, err)
		},
		func() { assert.NoError(m.t, loop.AllowScale(0.5+r.Float64()/2)) },
		func() { loop.SetScale(3 * r.Float64()) },
		loop.FrameDrawn, loop.FrameProbed, loop.SceneChanged, func() { loop.Charge(soon) },
		func() { m.Clock.SetMoment(m.Clock.FrameTime().Add(soon)) }, func() { m.Clock.CancelMoment() },
		func() { m.Clock.Advance(time.Minute) }, m.Clock.Poke,
		func() { m.Input.Bind("jump", []input.Key{input.Space, input.KeyW}[r.IntN(2)]) }, func() { m.Input.Unbind("jump") },
		func() { m.reader.Advance(); m.reader.Pressed(m.jump) },
		func() { m.scheduler.List() },
	}
	calls[r.IntN(len(calls))]()
}

func (m *model) addFrameCallback() {
	m.added++
	at := position{frame: m.Time.Snapshot().Number, phase: timeplugin.Phase(m.owner.random.IntN(6)), added: m.added}
	removed := false
	remove := m.Time.OnFrame(at.phase, func(f timeplugin.Frame) {
		assert.False(m.t, removed, "a removed callback ran")
		assert.Equal(m.t, at.frame+1, f.Number, "a callback runs once in each frame after the one that added it")
		at.frame = f.Number
		last := m.last
		assert.True(m.t, at.frame > last.frame || at.phase > last.phase || at.phase == last.phase && at.added > last.added, "%v ran after %v", at, last)
		m.last = at
		m.inCallback()
	})
	m.keep(func() { removed = true; remove() }, nil)
}

// addTimer adds a timer that must either fire or be cancelled, and never both.
func (m *model) addTimer(add func(func()) schedule.Timer) {
	p, earliest := m.promise("a timer"), m.Time.Snapshot().Number
	if !m.inTimer { // only a chain may go on in the same frame
		earliest++
	}
	timer := add(func() {
		p.ends.Add(1)
		assert.GreaterOrEqual(m.t, m.Time.Snapshot().Number, earliest)
		m.inTimer = true
		defer func() { m.inTimer = false }()
		m.inCallback()
	})
	m.mu.Lock()
	defer m.mu.Unlock()
	m.timers = append(m.timers, func() {
		if timer.Cancel() {
			p.ends.Add(1)
		}
	})
}

// actor is a goroutine that makes the calls that are safe from any.
type actor struct {
	*model
	name         string
	random       *rand.Rand
	posts, tasks line
	values       line
}

// line checks that what one actor sends runs in the order sent.
type line struct{ sent, ran int }

func (m *model) newActor(seed uint64, name string) *actor {
	return &actor{model: m, name: name, random: rand.New(rand.NewPCG(seed, uint64(name[len(name)-1])))}
}

func (a *actor) send(what string, l *line, send func(func()) error) {
	l.sent++
	p, number := a.promise(what), l.sent
	if send(func() {
		p.ends.Add(1)
		assert.Greater(a.t, number, l.ran, "%s of %s ran out of order", what, a.name)
		l.ran = number
		a.inCallback()
	}) != nil {
		p.ends.Add(1) // by its refusal
	}
}

func (a *actor) anyCall() {
	r, loop := a.random, a.Time
	key := []input.Key{input.Space, input.KeyW}[r.IntN(2)]
	contact := input.Contact{ID: r.IntN(3), Device: input.Touch, X: r.Float64() * 100}
	pop := func() { a.Lifecycle.Pop(lifecycle.Reason(a.name)) }
	post := func() { a.send("a post", &a.posts, loop.Post) }
	calls := []func(){
		post, post, post, a.startJob, a.cancelTimer, loop.Wake, loop.RequestFrame, pop, pop, pop, pop,
		a.schedulingCallFromAnywhere, a.schedulingCallFromAnywhere, a.schedulingCallFromAnywhere,
		func() { a.send("a task", &a.tasks, func(fn func()) error { return a.scheduler.Send(a.name, fn) }) },
		func() { a.Lifecycle.Push(lifecycle.Reason(a.name)); assert.True(a.t, loop.IsPaused()) },
		func() {
			if a.State() == app.Started && a.reports.Add(1) <= maxReports {
				loop.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalStatus(r.IntN(5))})
			}
		},
		func() { loop.KeepAwake()() },
		func() { _, _, _, _ = loop.Snapshot(), loop.Rate(), loop.IsRunning(), loop.Wakes() },
		func() { _, _, _ = a.Clock.Now(), a.Lifecycle.Reasons(), a.Input.IsBound(key) },
		func() { a.Input.KeyDown(key) }, func() { a.Input.KeyUp(key) }, a.Input.ReleaseAll,
		func() { assert.NoError(a.t, a.Input.PointerDown(contact, input.Primary)) },
		func() { assert.NoError(a.t, a.Input.PointerUp(contact, input.Primary)) },
	}
	calls[r.IntN(len(calls))]()
}

// maxReports is under the loop's limit, so that every reading must arrive.
const maxReports = 1000

func (a *actor) startJob() {
	p := a.promise("a job")
	job, err := schedule.Go(a.scheduler, func(context.Context) (int, error) { return 1, nil }, func(int, error) {
		p.ends.Add(1)
		a.inCallback()
	})
	if err != nil {
		p.ends.Add(1)
	} else if a.random.IntN(3) == 0 {
		job.Cancel()
	}
}

func (a *actor) cancelTimer() {
	a.mu.Lock()
	timers := a.timers
	a.mu.Unlock()
	if len(timers) > 0 {
		timers[len(timers)-1-a.random.IntN(min(len(timers), 4))]()
	}
}

// driveByHand mixes every way of running a frame, with calls between them.
func (m *model) driveByHand(context.Context) error {
	driver, err := m.Time.Attach(timeplugin.Host{})
	if err != nil {
		return err
	}
	r, now := m.owner.random, time.Now()
	for {
		select {
		case <-m.Done():
			return nil
		default:
		}
		now = now.Add(time.Duration(r.IntN(3000)-500) * time.Microsecond)
		[]func(){
			func() { driver.Tick(now) },
			func() { driver.Update(now); driver.Render() },
			func() { m.Time.Step(2 * r.Float64()) },
			func() { m.Time.Skip(time.Millisecond) },
			func() {
				if m.budget--; m.budget > 0 {
					m.ownerCall()
				}
			},
		}[r.IntN(5)]()
		runtime.Gosched()
	}
}

// A deadlock or a lost wake shows as a Call that never returns.
func TestRandomCallsFromAllSidesKeepEveryPromise(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newModel(t, seed)
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			var actors, quitter sync.WaitGroup
			quitter.Go(func() {
				defer m.Quit()
				if _, err := timeplugin.Call(ctx, m.Time, func() (int, error) { return 0, nil }); !assert.NoError(t, err) {
					return
				}
				for i := range 3 {
					actors.Go(func() { m.newActor(seed, fmt.Sprint("actor ", i)).act(ctx) })
				}
				actors.Wait()
			})
			drive := m.Time.Run
			if seed%2 == 0 {
				drive = m.driveByHand
			}
			require.NoError(t, m.RunWith(ctx, drive))
			quitter.Wait()
			m.settleUp()
		})
	}
}

func (a *actor) act(ctx context.Context) {
	for range 40 {
		for range 15 {
			a.anyCall()
		}
		a.Lifecycle.Pop(lifecycle.Reason(a.name))
		_, err := timeplugin.Call(ctx, a.Time, func() (int, error) {
			a.Lifecycle.Pop("owner")
			return 0, nil
		})
		if !errors.Is(err, timeplugin.ErrQueueFull) {
			assert.NoError(a.t, err)
		}
	}
}

func (m *model) settleUp() {
	for _, cancel := range m.timers {
		cancel()
	}
	require.NotEmpty(m.t, m.promises)
	for _, p := range m.promises {
		require.Equal(m.t, int32(1), p.ends.Load(), "how often %s ended", p.what)
	}
	assert.Equal(m.t, m.panics, m.reported)
	assert.Equal(m.t, min(m.reports.Load(), maxReports), int64(m.readings))
	assert.Len(m.t, m.Lifecycle.Reasons(), m.reasons)
}
