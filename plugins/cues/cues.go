// Package cues plays named sounds.
//
// [Cues.Define] names each [Sound] once, at the start: a synthesised [Tone], or
// a file that the assets plugin loads. From then on the app only says which
// name to play, loop or stop.
//
// The package has no audio output of its own. A host supplies a [Sink]; without
// one, the app runs the same, in silence. Every cue is also an [Event], even when
// muted or without a sink, so a test can assert on sound.
//
// The sink is muted during a lifecycle pause, so that no loop keeps playing in a
// hidden tab. At Stop, every sound stops.
package cues

import (
	"context"
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/words"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/lifecycle"
)

// Plugin plays cues.
var Plugin = app.DefineWith("cues", nil, newCues, lifecycle.Plugin, assets.Plugin)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Muted starts the app with its sound off.
	Muted bool
}

// Player is the part of [Cues] that a game's rules may use.
type Player interface {
	Play(name string)
	PlayWith(name string, mix Mix)
	Loop(name string)
	LoopWith(name string, mix Mix)
	Stop(name string)
	SetMuted(muted bool)
	Muted() bool
}

// Kind is the kind of an [Event].
type Kind int

// The kinds of event. Each prints as its lower-case word.
const (
	Play Kind = iota
	Loop
	Stop
	Mute
	Unmute
	Remix // a loop that is playing was given another Mix
)

func (k Kind) String() string {
	return words.Enum("Kind", k, "play", "loop", "stop", "mute", "unmute", "remix")
}

// Event is one thing that the app asked for.
type Event struct {
	Kind Kind
	Name string // empty for Mute and Unmute
	Mix  Mix
}

// Cues holds an app's sounds.
type Cues struct {
	ctx    *app.Context
	loader *assets.Loader
	events *app.Event[Event]

	all    []*cue // in the order defined
	byName map[string]*cue

	sink          Sink
	muted, paused bool
	held          bool // a recording that is being watched stands still, or seeks
}

type cue struct {
	Sound
	data    []byte
	begun   bool // played or looped since it was last stopped
	looping bool
	mix     Mix // of the loop
}

func newCues(c *app.Context, cfg Config) (*Cues, error) {
	q := &Cues{
		ctx: c, loader: app.Require(c, assets.Plugin), events: app.NewEvent[Event](c, "cue"),
		byName: make(map[string]*cue), muted: cfg.Muted,
	}
	app.Require(c, lifecycle.Plugin).OnChange(func(change lifecycle.Change) { q.setSilence(q.muted, change.Paused, q.held) })
	seam.Of(c).Playback.Silence = func(held bool) { q.setSilence(q.muted, q.paused, held) }
	c.OnStop(func(context.Context) error {
		q.SetSink(nil)
		return nil
	})
	return q, nil
}

// OnCue adds a listener. Owner only, as is remove.
func (q *Cues) OnCue(listener func(Event)) (remove func()) { return q.events.On(listener) }

// Play plays a sound once, over any that are playing. A name that was not
// defined goes to OnError, here and in Loop and Stop. Owner only.
func (q *Cues) Play(name string) { q.PlayWith(name, Mix{}) }

// PlayWith is [Cues.Play] with a volume, a pan and a pitch. Owner only.
func (q *Cues) PlayWith(name string, mix Mix) {
	c := q.find("Play", name)
	if c == nil {
		return
	}
	c.begun = true
	if !q.isSilent() {
		q.start(name, false, mix)
	}
	q.events.Emit(Event{Kind: Play, Name: name, Mix: mix})
}

// Loop repeats a sound until Stop. If it is looping already nothing happens, so
// Loop may be called in every frame. Owner only.
func (q *Cues) Loop(name string) {
	if c := q.byName[name]; c == nil || !c.looping {
		q.LoopWith(name, Mix{})
	}
}

// LoopWith is [Cues.Loop] with a volume, a pan and a pitch. A loop that is playing
// goes on with the new ones, so an engine's pitch can follow its speed. Owner only.
func (q *Cues) LoopWith(name string, mix Mix) {
	switch c := q.find("Loop", name); {
	case c == nil:
	case !c.looping:
		c.begun, c.looping, c.mix = true, true, mix
		q.start(name, true, mix)
		q.events.Emit(Event{Kind: Loop, Name: name, Mix: mix})
	case mix != c.mix:
		c.mix = mix
		if mixer, ok := q.sink.(Mixer); ok {
			q.callSink("Mixer.SetMix", func(Sink) { mixer.SetMix(name, mix) })
		}
		q.events.Emit(Event{Kind: Remix, Name: name, Mix: mix})
	}
}

// Stop ends a sound's loop, and any playing copies. If it was not played since
// the last Stop nothing happens, so Stop may be called in every frame. Owner only.
func (q *Cues) Stop(name string) {
	c := q.find("Stop", name)
	if c == nil || !c.begun {
		return
	}
	c.begun, c.looping = false, false
	q.callSink("Sink.Stop", func(s Sink) { s.Stop(name) })
	q.events.Emit(Event{Kind: Stop, Name: name})
}

// SetMuted turns all sound off or on. Loops go on unheard, and a Play while
// muted is never heard. Owner only.
func (q *Cues) SetMuted(muted bool) {
	if muted == q.muted {
		return
	}
	q.setSilence(muted, q.paused, q.held)
	if muted {
		q.events.Emit(Event{Kind: Mute})
	} else {
		q.events.Emit(Event{Kind: Unmute})
	}
}

// Muted returns what SetMuted or the config last set. Owner only.
func (q *Cues) Muted() bool { return q.muted }

func (q *Cues) find(call, name string) *cue {
	c := q.byName[name]
	if c == nil {
		q.ctx.Report(call, fmt.Errorf("no cue is named %q; give it to Define first", name))
	}
	return c
}
