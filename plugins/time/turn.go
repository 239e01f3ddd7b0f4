package timeplugin

import (
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

type door = seam.LoopDoor

// calls is the loop as built-in plugins see it. seam.LoopCalls describes its methods.
type calls struct{ *Loop }

func (l calls) Now() seam.Times       { return l.now() }
func (l calls) Timing() seam.Timing   { return l.time.timing }
func (l calls) FrameNumber() uint64   { return l.frames.current.Number }
func (l calls) Ticks() uint64         { return l.time.moves }
func (l calls) Replan()               { l.replan() }
func (l calls) RequestTick()          { l.mail.link.requestTick() }
func (l calls) SetPaused(paused bool) { l.setPaused(paused) }

func (l calls) OnTurn(listener func(seam.Turn)) (remove func()) {
	l.mail.everWatched, l.mail.posts.recorded = true, true
	return l.mail.turns.On(listener)
}

func (l calls) PinPresent() seam.Timing {
	l.time.pinned = false
	l.mail.posts.betweenTurns.Store(false) // playback makes the call, and so what that posts
	if d := l.hostBetweenTicks(); d != nil {
		l.time.timing, l.time.pinned = d.project(), true
		l.mail.link.requestTick()
	}
	return l.time.timing
}

func (l calls) StepTurn(t seam.Turn) {
	mustNotBeNegative("StepTurn", min(t.At, t.Frame.Delta, t.Frame.RealDelta, t.Frame.Uptime))
	l.enter("StepTurn")
	defer l.leave()
	l.time.step(max(0, t.At-l.time.now()))
	l.time.timing, l.time.lapse, l.time.pinned = t.Timing, lapse{unseen: t.Timing.Unseen}, true
	l.mail.now = l.time.now()
	if t.Stopping {
		l.mail.posts.setClosed(true)
		defer l.mail.posts.setClosed(false)
		l.playback.InStop.Store(true)
		defer l.playback.InStop.Store(false)
	}

	if l.playback.HasReadings() {
		l.mail.posts.setQuotas(l.playback)
	}
	l.mail.posts.inTurn.Store(true)
	defer l.mail.posts.endTurn()

	switch t.Kind {
	case seam.TurnNone:
	case seam.TurnSignals:
		l.mail.deliverSignals()
	case seam.TurnPosts:
		l.mail.deliverPosts()
	case seam.TurnRender:
		if l.frames.stage != ended {
			l.frames.run(Render, Render, &l.mail)
			l.frames.end()
		}
	case seam.TurnFrame, seam.TurnUpdate:
		l.frames.end()
		if !l.time.begun {
			l.time.epoch = l.time.now() - t.Frame.Uptime
		}
		if m := &l.frames.meter; m.heardByApp && m.frames.Listeners()+m.callbacks.Listeners() > 0 {
			l.playback.Lack("the times that Loop.Measure heard")
		}
		l.SetScale(t.Frame.Scale)
		l.beginStepped(t.Frame.Delta, t.Frame.RealDelta, t.Frame.Idle)
		if t.Kind == seam.TurnUpdate {
			l.frames.run(Input, Signals, &l.mail)
		} else {
			l.frames.run(Input, Render, &l.mail)
			l.frames.end()
		}
	}
}

func (l calls) StepFrame(f seam.Frame) {
	mustNotBeNegative("StepFrame", min(f.Delta, f.RealDelta, f.Uptime))
	l.enter("StepFrame")
	defer l.leave()
	l.pass(max(0, f.Uptime-l.Uptime()), 0)
	l.SetScale(f.Scale)
	l.runStepped(f.Delta, f.RealDelta, f.Idle)
}

func (l calls) PostFromOutside(fn func(place int)) error {
	place := new(int)
	return l.post(func() { fn(*place) }, place)
}

func (l calls) TakeSend() error {
	q := &l.mail.posts
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case !q.inTurn.Load():
	case q.closed:
		return ErrStopped
	case !q.quotas[1].take():
		return ErrQueueFull
	}
	return nil
}

func (l calls) PostAt(n int, fn func()) {
	q := &l.mail.posts
	q.mu.Lock()
	defer q.mu.Unlock()
	q.incoming = slices.Insert(q.incoming, min(max(n, 0), len(q.incoming)), fn)
	q.waiting.Store(true)
}

// isWatched reports whether OnTurn has a listener. Without one, turns are not tracked.
func (m *mailbox) isWatched() bool { return m.everWatched && m.turns.Listeners() > 0 }

func (m *mailbox) beginTurn(kind seam.TurnKind, f Frame) seam.Turn {
	t := seam.Turn{Kind: kind, At: m.now, Timing: *m.timing, Frame: seam.Frame(f), Stopping: m.posts.closed}
	m.posts.betweenTurns.Store(false)
	m.posts.inTurn.Store(true)
	m.turns.Emit(t)
	return t
}

func (m *mailbox) endTurn(t seam.Turn) {
	for i, q := range m.posts.endTurn() {
		if q.limited {
			m.tape.Write(seam.Reading{Source: quotaSources[i], Value: int64(q.limit)})
		}
	}
	t.Ended = true
	m.turns.Emit(t)
	m.posts.betweenTurns.Store(true)
}

func turnOf(first, last Phase) seam.TurnKind {
	switch {
	case first == Render:
		return seam.TurnRender
	case last == Render:
		return seam.TurnFrame
	default:
		return seam.TurnUpdate
	}
}
