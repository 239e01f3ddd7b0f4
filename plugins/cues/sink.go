package cues

import "github.com/tactus/tactus/internal/guard"

// Sink is a host's sound output. Its methods are called on the owner, often in a
// frame, and must not block. Their errors and panics go to OnError.
type Sink interface {
	// Load comes once for each sound, before any Play of it. data is the content
	// of sound.File, which the sink may keep but not change. For a tone it is
	// nil, and [Tone.Samples] gives what to play.
	Load(sound Sound, data []byte) error
	// Play starts a sound, over any that are playing. With loop it repeats.
	Play(name string, loop bool)
	// Stop ends every play and loop of a sound. There may be none left.
	Stop(name string)
	// SetMuted silences the output, or ends that. A sink starts unmuted.
	SetMuted(muted bool)
}

// SetSink sends sound to sink from now on, or with nil to nowhere. The sink
// before it is told to stop; the new one learns the sounds, the muting and the
// loops that are playing. Owner only, before or after Start.
func (q *Cues) SetSink(sink Sink) {
	for _, c := range q.all {
		if c.begun {
			q.tell("Sink.Stop", func(s Sink) { s.Stop(c.Name) })
		}
	}
	q.sink = sink
	if q.isSilent() {
		q.tell("Sink.SetMuted", func(s Sink) { s.SetMuted(true) })
	}
	for _, c := range q.all {
		q.introduce(c)
	}
}

func (q *Cues) introduce(c *cue) {
	q.tell("Sink.Load", func(s Sink) { q.ctx.Report("Sink.Load", about(c.Name, s.Load(c.Sound, c.data))) })
	if c.looping {
		q.tell("Sink.Play", func(s Sink) { s.Play(c.Name, true) })
	}
}

func (q *Cues) isSilent() bool { return q.muted || q.paused }

func (q *Cues) silence(muted, paused bool) {
	was := q.isSilent()
	q.muted, q.paused = muted, paused
	if q.isSilent() != was {
		q.tell("Sink.SetMuted", func(s Sink) { s.SetMuted(!was) })
	}
}

// tell keeps a broken speaker from breaking the rules that asked for a sound.
func (q *Cues) tell(method string, call func(Sink)) {
	if q.sink != nil {
		q.ctx.Report(method, guard.Run(func() { call(q.sink) }))
	}
}
