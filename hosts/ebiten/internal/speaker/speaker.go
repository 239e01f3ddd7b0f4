// Package speaker is the cues.Mixer of the Ebitengine host.
package speaker

import (
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/plugins/cues"
)

const (
	// maxVoices bounds the plays of one sound that overlap. The oldest gives way.
	maxVoices = 16
	// restAgain is how soon to look whether the last sound has ended.
	restAgain = time.Second
	// loopBuffer is how far a loop is read ahead, which delays a change of its pan or pitch.
	loopBuffer = 100 * time.Millisecond
)

// Speaker plays sounds. If its device fails, it says so once and is silent from
// then on. It is for the app's owner only.
type Speaker struct {
	report func(error)
	open   func() device
	device device // nil until the first sound is loaded
	failed bool
	muted  bool
	clips  map[string]*clip
}

// clip is one sound, and its plays.
type clip struct {
	source

	once   []*voice // oldest first
	looper *voice
}

type voice struct {
	player
	stream *stream
	mixer  *mixer
	volume float64
}

// New returns a speaker that hands the failures of its device and files to report.
func New(report func(error)) *Speaker {
	return &Speaker{report: report, open: openDevice, clips: make(map[string]*clip)}
}

// Load is part of cues.Sink.
func (s *Speaker) Load(sound cues.Sound, data []byte) error {
	if s.device == nil {
		s.device = s.open()
	}
	source, err := newSource(sound, data, s.device.sampleRate())
	if err == nil {
		s.clips[sound.Name] = &clip{source: source}
	}
	return err
}

// Play is part of cues.Sink.
func (s *Speaker) Play(name string, loop bool) { s.PlayWith(name, loop, cues.Mix{}) }

// PlayWith is part of cues.Mixer.
func (s *Speaker) PlayWith(name string, loop bool, mix cues.Mix) {
	c := s.clips[name]
	if c == nil || !s.works() || !loop && s.device.awaitsGesture() {
		return
	}
	s.sweep(c)
	var buffer time.Duration
	if loop {
		buffer = loopBuffer
	}
	v := &voice{stream: c.stream(loop)}
	v.mixer = newMixer(v.stream, mix)
	v.player = s.device.newPlayer(v.mixer, buffer)
	v.volume, _, _ = mix.Levels()
	s.setVolume(v)
	v.Play()
	s.device.setSuspended(false)
	if loop {
		c.looper = v
		return
	}
	if c.once = append(c.once, v); len(c.once) > maxVoices {
		s.end(c.once[0])
		c.once = slices.Delete(c.once, 0, 1)
	}
}

// SetMix is part of cues.Mixer.
func (s *Speaker) SetMix(name string, mix cues.Mix) {
	if c := s.clips[name]; c != nil && c.looper != nil {
		c.looper.mixer.set(mix)
		c.looper.volume, _, _ = mix.Levels()
		s.setVolume(c.looper)
	}
}

// Stop is part of cues.Sink.
func (s *Speaker) Stop(name string) {
	if c := s.clips[name]; c != nil {
		s.end(append(c.once, c.looper)...)
		c.once, c.looper = nil, nil
	}
}

// SetMuted is part of cues.Sink. It ends all but the loops, or a device that
// rests meanwhile would finish them later.
func (s *Speaker) SetMuted(muted bool) {
	s.muted = muted
	for _, c := range s.clips {
		s.end(c.once...)
		c.once = nil
		if c.looper != nil {
			s.setVolume(c.looper)
			s.device.setSuspended(false)
		}
	}
}

// Rest suspends the device if nothing can be heard, since an open one wakes the
// process many times a second. It returns how soon to try again, or 0.
func (s *Speaker) Rest() (again time.Duration) {
	if s.device == nil || !s.works() {
		return 0
	}
	looping := false
	for _, c := range s.clips {
		if s.sweep(c); len(c.once) > 0 {
			again = restAgain
		}
		looping = looping || c.looper != nil && !s.muted
	}
	if again == 0 && !looping && !s.device.setSuspended(true) {
		return restAgain
	}
	return again
}

// Close ends every sound.
func (s *Speaker) Close() {
	for name := range s.clips {
		s.Stop(name)
	}
	s.Rest()
	clear(s.clips)
}

func (s *Speaker) works() bool {
	if err := s.device.err(); err != nil && !s.failed {
		s.failed = true
		s.report(fmt.Errorf("no sound device works, so the app runs in silence: %w", err))
	}
	return !s.failed
}

func (s *Speaker) setVolume(v *voice) {
	if s.muted {
		v.SetVolume(0)
	} else {
		v.SetVolume(v.volume)
	}
}

// sweep drops the plays that have ended.
func (s *Speaker) sweep(c *clip) {
	c.once = slices.DeleteFunc(c.once, func(v *voice) bool {
		ended := !v.IsPlaying()
		if ended {
			s.end(v)
		}
		return ended
	})
}

func (s *Speaker) end(voices ...*voice) {
	for _, v := range voices {
		if v == nil {
			continue
		}
		v.Pause()
		if err := v.stream.failure.Load(); err != nil {
			s.report(*err)
		}
	}
}
