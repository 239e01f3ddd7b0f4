package game

import (
	"slices"

	"github.com/tactus/tactus/plugins/cues"
)

// sound is the cues that Update gets. It keeps a step that runs again from being heard
// again, and notes which cues loop, so that those can follow the state.
type sound struct {
	cues *cues.Cues
	mode *mode

	loops   *[]loop // of the moment that is being stepped
	playing []loop  // what the game really has looping
	muted   bool    // in a logged step

	step  uint64 // of the match
	heard []heard
}

type loop struct {
	name string
	mix  cues.Mix
}

// heard is a cue that was played in a step of a match that may run again.
type heard struct {
	name   string
	step   uint64
	undone bool // its step was rolled back, and no step has asked for it since
}

func (s *sound) Play(name string) { s.PlayWith(name, cues.Mix{}) }

func (s *sound) PlayWith(name string, mix cues.Mix) {
	if s.mode.isShared() {
		// A correction often moves an event by a step or two, so any undone step will do.
		if i := slices.IndexFunc(s.heard, func(h heard) bool { return h.undone && h.name == name }); i >= 0 {
			s.heard[i] = heard{name: name, step: s.step}
			return
		}
		s.heard = append(s.heard, heard{name: name, step: s.step})
	}
	if *s.mode != logged {
		s.cues.PlayWith(name, mix)
	}
}

func (s *sound) Loop(name string) {
	if indexOfLoop(*s.loops, name) < 0 {
		*s.loops = append(*s.loops, loop{name: name})
	}
	if s.mode.isFirstRun() {
		s.cues.Loop(name)
		s.notePlaying()
	}
}

func (s *sound) LoopWith(name string, mix cues.Mix) {
	if i := indexOfLoop(*s.loops, name); i >= 0 {
		(*s.loops)[i].mix = mix
	} else {
		*s.loops = append(*s.loops, loop{name, mix})
	}
	if s.mode.isFirstRun() {
		s.cues.LoopWith(name, mix)
		s.notePlaying()
	}
}

func (s *sound) Stop(name string) {
	if i := indexOfLoop(*s.loops, name); i >= 0 {
		*s.loops = slices.Delete(*s.loops, i, i+1)
	}
	if s.mode.isFirstRun() {
		s.cues.Stop(name)
		s.notePlaying()
	}
}

func (s *sound) SetMuted(muted bool) {
	if s.muted = muted; s.mode.isFirstRun() {
		s.cues.SetMuted(muted)
	}
}

func (s *sound) Muted() bool {
	switch {
	case s.mode.isShared():
		panic("tactus: Update read Cues.Muted in a match, and only this machine knows that; keep it out of the state")
	case *s.mode == logged:
		return s.muted
	default:
		return s.cues.Muted()
	}
}

func indexOfLoop(loops []loop, name string) int {
	return slices.IndexFunc(loops, func(l loop) bool { return l.name == name })
}

func (s *sound) notePlaying() { s.playing = append(s.playing[:0], *s.loops...) }

// loopOnly starts and stops cues until just these are looping.
func (s *sound) loopOnly(loops []loop) {
	if slices.Equal(s.playing, loops) {
		return
	}
	for _, l := range s.playing {
		if indexOfLoop(loops, l.name) < 0 {
			s.cues.Stop(l.name)
		}
	}
	for _, l := range loops {
		if !slices.Contains(s.playing, l) {
			s.cues.LoopWith(l.name, l.mix)
		}
	}
	s.playing = append(s.playing[:0], loops...)
}

func (s *sound) beginShared(step, confirmed uint64) {
	s.step = step
	if len(s.heard) > 0 {
		s.heard = slices.DeleteFunc(s.heard, func(h heard) bool { return h.step <= confirmed })
	}
}

func (s *sound) rollBack(to uint64) {
	for i := range s.heard {
		if s.heard[i].step > to {
			s.heard[i].undone = true
		}
	}
}
