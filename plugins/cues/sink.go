package cues

import "github.com/tactus/tactus/internal/guard"

// Sink is a host's sound output. Its methods are called on the owner, often in a
// frame, and must not block. Their errors and panics go to OnError.
type Sink interface {
	// Load is called once for each sound, before it is played. data is the content
	// of sound.File, which the sink may keep but not change. For a tone it is
	// nil, and [Tone.Samples] gives what to play.
	Load(sound Sound, data []byte) error
	// Play starts a sound, over any that are playing. With loop it repeats.
	Play(name string, loop bool)
	// Stop ends every playing copy of a sound, looped or not. There may be none.
	Stop(name string)
	// SetMuted mutes or unmutes the output. A sink starts unmuted.
	SetMuted(muted bool)
}

// Mixer is a Sink that follows a [Mix]. Any other sink plays each sound as defined.
type Mixer interface {
	Sink
	// PlayWith is called in place of Play.
	PlayWith(name string, loop bool, mix Mix)
	// SetMix changes a sound's loop while that plays.
	SetMix(name string, mix Mix)
}

// SetSink replaces the sink; nil means silence. The old sink's sounds are stopped.
// The new one is given every sound, is muted if the app is, and starts the loops
// that are playing. Owner only, before or after Start.
func (q *Cues) SetSink(sink Sink) {
	for _, c := range q.all {
		if c.begun {
			q.callSink("Sink.Stop", func(s Sink) { s.Stop(c.Name) })
		}
	}
	q.sink = sink
	if q.isSilent() {
		q.callSink("Sink.SetMuted", func(s Sink) { s.SetMuted(true) })
	}
	for _, c := range q.all {
		q.loadIntoSink(c)
	}
}

func (q *Cues) loadIntoSink(c *cue) {
	q.callSink("Sink.Load", func(s Sink) { q.ctx.Report("Sink.Load", withCueName(c.Name, s.Load(c.Sound, c.data))) })
	if c.looping {
		q.start(c.Name, true, c.mix)
	}
}

func (q *Cues) start(name string, loop bool, mix Mix) {
	if mixer, ok := q.sink.(Mixer); ok {
		q.callSink("Mixer.PlayWith", func(Sink) { mixer.PlayWith(name, loop, mix) })
	} else {
		q.callSink("Sink.Play", func(s Sink) { s.Play(name, loop) })
	}
}

func (q *Cues) isSilent() bool { return q.muted || q.paused || q.held }

func (q *Cues) setSilence(muted, paused, held bool) {
	was := q.isSilent()
	q.muted, q.paused, q.held = muted, paused, held
	if q.isSilent() != was {
		q.callSink("Sink.SetMuted", func(s Sink) { s.SetMuted(!was) })
	}
}

// callSink reports a sink's panic, so that it does not abort the game's Update.
func (q *Cues) callSink(method string, call func(Sink)) {
	if q.sink != nil {
		q.ctx.Report(method, guard.Run(func() { call(q.sink) }))
	}
}
