package replay

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// playback applies a recording's entries to an app.
type playback struct {
	*Replay
	old *version1 // nil unless the recording has that format

	// due delivers the clock's moment in place of the clock's own signal. Signals run
	// in the order in which they were made, and this one is made right after that.
	due   *timeplugin.Signal
	dueAt time.Time

	tape playedTape

	sum    uint64 // before version 3
	summed bool   // sum is that of the last frame
}

func newPlayback(r *Replay, header *Header, start time.Time) *playback {
	p := &playback{Replay: r, tape: playedTape{Replay: r}}
	r.played, r.hooks.Version, r.hooks.Tape = header, header.Version, &p.tape
	seam.Of(r.clock).Pin(start)
	_ = seam.Of(r.input).Pin(nil) // no events, so none to refuse
	if header.Version == 1 {
		p.old = newVersion1(r, start, p.sumInRenderPhase)
		return p
	}
	p.due = r.loop.NewSignal("replay", p.deliverMoment)
	r.input.OnPausedPress(func(input.Event) {}) // as the recorder did, so that the signals have the same order
	if header.Version == 2 {
		p.sumInRenderPhase(math.MaxInt)
	}
	return p
}

func (p *playback) play(e *entry) error {
	handlers, err := p.decode(e.messages)
	if err != nil {
		return err
	}
	if e.kind == kindFrame {
		p.summed = false
	}
	if p.old != nil {
		return p.old.play(e, handlers)
	}

	p.hooks.HadHost.Store(e.hasHost)
	seam.Of(p.clock).Pin(e.at.wall)
	p.dueAt = e.at.wall.Add(e.dueAfter)
	if err := p.pinEvents(e); err != nil {
		return err
	}
	for i, handle := range handlers {
		seam.Of(p.loop).PostAt(e.messages[i].place+i, handle)
	}
	if e.turn.Kind == seam.TurnSignals {
		p.prepareSignals(e)
	}
	seam.Of(p.loop).StepTurn(e.turn)
	if e.hasDue && e.turn.Kind != seam.TurnSignals {
		p.deliverMoment()
	}
	return nil
}

// pinEvents hands over a frame's events, or the presses that were heard in a pause.
func (p *playback) pinEvents(e *entry) error {
	if e.kind == kindFrame && len(e.events) > 0 {
		return seam.Of(p.input).Pin(e.events)
	}
	for _, press := range e.events {
		if err := seam.Of(p.input).PinPausedPress(press); err != nil {
			return err
		}
	}
	return nil
}

func (p *playback) prepareSignals(e *entry) {
	// The clock's timer must fire only where the recording says so. Letting the time
	// pass first, and then re-arming the timer, keeps it from firing in this turn.
	if moment, pending := p.clock.Moment(); pending {
		seam.Of(p.loop).StepTurn(seam.Turn{At: e.turn.At})
		p.clock.SetMoment(moment)
	}
	if raise := p.hooks.RaiseBudget; raise != nil && p.tape.has(seam.FromBudget) {
		raise()
	}
	if e.hasDue {
		p.due.Raise()
	}
	if len(e.changes) > 0 {
		edits := make([]seam.PauseEdit, len(e.changes))
		for i, c := range e.changes {
			edits[i] = seam.PauseEdit{Reason: string(c.reason), Pushed: c.pushed}
		}
		seam.Of(p.lifecycle).Pin(edits)
	}
}

func (p *playback) deliverMoment() {
	seam.Of(p.clock).Pin(p.dueAt)
	p.clock.Poke()
}

func (p *playback) decode(messages []message) (handlers []func(), err error) {
	for _, m := range messages {
		decode := p.channels[m.channel]
		if decode == nil {
			return nil, fmt.Errorf("tactus: a message is for channel %.*q, which the app lacks; play with the plugins that recorded", maxName, m.channel)
		}
		handle, err := decode([]byte(m.data))
		if err != nil {
			return nil, err
		}
		handlers = append(handlers, handle)
	}
	return handlers, nil
}
