//go:build js && wasm

package browser

import (
	"fmt"
	"slices"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/tactus/tactus/plugins/cues"
)

const (
	// maxVoices bounds the plays of one sound that overlap. The oldest gives way.
	maxVoices = 16
	// A gesture starts the audio context, which takes a moment. The sounds of that
	// gesture wait this long for it, and at most this many do.
	startPatience, maxWaiting = time.Second, 64
)

// speaker is a cues.Mixer on WebAudio. A browser keeps that suspended until the
// user's first gesture, and a phone suspends it for a call. Loops wait meanwhile.
// Other plays are dropped, or they would all sound at once.
type speaker struct {
	page    *scope
	errands *errands
	output  atomic.Pointer[output] // nil until the first sound is loaded
	muted   bool
	clips   map[string]*clip

	startBy atomic.Int64 // in page time; 0 unless a gesture is starting the output
	waiting []waitingPlay
}

type waitingPlay struct {
	name  string
	mix   cues.Mix
	until time.Duration
}

// clip is one sound, and its plays.
type clip struct {
	tone       cues.Tone
	once, loop js.Value // buffers: a tone's two differ, and a file's take a while
	voices     []*voice
	looping    bool
	loopMix    cues.Mix
	looper     *voice // nil until the loop's buffer is ready
}

func (h *host) playCues(sounds *cues.Cues) {
	if !window().Get("AudioContext").Truthy() {
		return
	}
	s := &speaker{page: &h.scope, errands: h.errands, clips: make(map[string]*clip)}
	h.listen(window(), func(js.Value) {
		if !s.resume() {
			s.startBy.Store(int64(pageTime() + startPatience))
		}
	}, "keydown", "mousedown", "pointerup", "touchend")
	h.onRelease(s.close)
	sounds.SetSink(cues.Mixer(s))
}

// resume reports whether the output runs, and else asks it to if the browser may
// allow that. It is safe from any goroutine, since Safari wants it done inside
// the gesture's event.
func (s *speaker) resume() (running bool) {
	out := s.output.Load()
	if out == nil {
		return false
	}
	if out.isRunning() {
		return true
	}
	if activation := window().Get("navigator").Get("userActivation"); !activation.Truthy() || activation.Get("hasBeenActive").Bool() {
		ignoreFailure(out.context.Call("resume"))
	}
	return false
}

// playWaiting follows a change of the output's state.
func (s *speaker) playWaiting() error {
	if out := s.output.Load(); out == nil || !out.isRunning() {
		return nil
	}
	s.startBy.Store(0)
	for _, play := range s.waiting {
		if pageTime() < play.until {
			s.PlayWith(play.name, false, play.mix)
		}
	}
	s.waiting = nil
	return nil
}

func (s *speaker) open() *output {
	if s.output.Load() == nil {
		context := window().Get("AudioContext").New()
		volume := context.Call("createGain")
		volume.Call("connect", context.Get("destination"))
		s.output.Store(&output{context: context, volume: volume})
		s.page.listen(context, func(js.Value) { s.errands.Put(s.playWaiting) }, "statechange")
		s.SetMuted(s.muted)
	}
	return s.output.Load()
}

func (s *speaker) close() {
	if out := s.output.Swap(nil); out != nil {
		ignoreFailure(out.context.Call("close"))
	}
}

func (s *speaker) Load(sound cues.Sound, data []byte) error {
	c := &clip{tone: sound.Tone}
	s.clips[sound.Name] = c
	return try(func() {
		out := s.open()
		if sound.File == "" {
			c.once = out.synthesise(c.tone, false)
			return
		}
		await(out.context.Call("decodeAudioData", toArrayBuffer(data)), func(buffer js.Value, err error) {
			s.errands.Put(func() error {
				if err != nil {
					return fmt.Errorf("cue %q: the browser cannot decode %q; use WAV, MP3 or another format that it plays: %w", sound.Name, sound.File, err)
				}
				c.once, c.loop = buffer, buffer
				if c.looping {
					s.PlayWith(sound.Name, true, c.loopMix)
				}
				return nil
			})
		})
	})
}

func (s *speaker) Play(name string, loop bool) { s.PlayWith(name, loop, cues.Mix{}) }

func (s *speaker) PlayWith(name string, loop bool, mix cues.Mix) {
	c, out := s.clips[name], s.output.Load()
	if loop {
		c.looping, c.loopMix = true, mix
	}
	if !c.once.Truthy() {
		return // still being decoded, or never to be
	}
	switch running, startBy := s.resume(), time.Duration(s.startBy.Load()); {
	case loop:
		if !c.loop.Truthy() {
			c.loop = out.synthesise(c.tone, true)
		}
		c.looper = out.start(c.loop, true, mix)
	case running:
		if len(c.voices) == maxVoices {
			c.voices[0].stop()
			c.voices = slices.Delete(c.voices, 0, 1)
		}
		c.voices = append(c.voices, out.start(c.once, false, mix))
	case pageTime() < startBy && len(s.waiting) < maxWaiting:
		s.waiting = append(s.waiting, waitingPlay{name, mix, startBy})
	}
}

func (s *speaker) SetMix(name string, mix cues.Mix) {
	c := s.clips[name]
	if c.loopMix = mix; c.looper != nil {
		c.looper.remix(mix)
	}
}

func (s *speaker) Stop(name string) {
	c := s.clips[name]
	for _, v := range append(c.voices, c.looper) {
		if v != nil {
			v.stop()
		}
	}
	c.voices, c.looping, c.looper = nil, false, nil
	s.waiting = slices.DeleteFunc(s.waiting, func(play waitingPlay) bool { return play.name == name })
}

func (s *speaker) SetMuted(muted bool) {
	s.muted = muted
	if out := s.output.Load(); out != nil {
		level := 1
		if muted {
			level = 0
		}
		out.volume.Get("gain").Set("value", level)
	}
}
