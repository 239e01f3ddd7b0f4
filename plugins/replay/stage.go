package replay

import (
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/plugins/lifecycle"
)

// stage acts recorded steps out on an app.
type stage struct {
	*Replay
	wall time.Time // of the step being played

	// own is the changes that the app's code has made again by itself, and that
	// the recording has yet to tell. Those must not be made twice.
	own    []change
	acting bool

	sum    uint64
	summed bool
}

func newStage(r *Replay, start time.Time) *stage {
	s := &stage{Replay: r, wall: start}
	r.playing = true
	r.clock.Pin(start)
	_ = r.input.Pin(nil) // no events, so none to refuse
	r.lifecycle.OnChange(s.onChange)
	r.onChecksum(func(sum uint64, ok bool) { s.sum, s.summed = sum, ok })
	return s
}

func (s *stage) playFrame(st *step) error {
	handlers, err := s.decode(st.messages)
	if err != nil {
		return err
	}
	s.own, s.summed = s.own[:0], false
	if s.loop.IsPaused() {
		s.passTo(st.at)
	}
	s.pin(st.at.wall)
	if len(st.events) > 0 {
		if err := s.input.Pin(st.events); err != nil {
			return err
		}
	}
	if len(handlers) > 0 {
		if err := s.loop.Post(func() { callAll(handlers) }); err != nil {
			return err
		}
	}
	s.loop.StepFrame(st.frame)
	return nil
}

func (s *stage) playTick(st *step) error {
	handlers, err := s.decode(st.messages)
	if err != nil {
		return err
	}
	// Within one live tick, no listener ran between two of its steps.
	if st.at.uptime > s.loop.Uptime() || len(st.changes) > 0 {
		s.passTo(st.at)
	}
	s.pin(st.at.wall)
	s.makeChanges(st.changes)
	callAll(handlers)
	if st.due {
		s.clock.Poke()
	}
	return nil
}

func (s *stage) pin(wall time.Time) {
	s.wall = wall
	s.clock.Pin(wall)
}

// passTo lets time pass with no frame. In a pause the clock would deliver its
// moment on a timer of its own, a little before or after the live run did. So it
// is kept just short of the moment, and only a recorded tick delivers that.
func (s *stage) passTo(at stamp) {
	s.pin(at.wall)
	if moment, pending := s.clock.Moment(); pending && !at.wall.Before(moment) {
		s.clock.Pin(moment.Add(-1))
	}
	if s.loop.Frame().Number == 0 {
		at.uptime = 0 // it starts with the first frame
	}
	s.loop.Skip(max(0, at.uptime-s.loop.Uptime()))
}

// onChange is the first of the app's listeners. It gives the rest the true
// reading, and puts the clock's timer off in its stead.
func (s *stage) onChange(c lifecycle.Change) {
	if moment, pending := s.clock.Moment(); pending {
		s.clock.Pin(s.wall)
		s.clock.SetMoment(moment)
	}
	if !s.acting && len(s.own) < maxStepRecords {
		s.own = append(s.own, change{pushed: c.Pushed, reason: c.Reason})
	}
}

func (s *stage) makeChanges(changes []change) {
	made := false
	for _, c := range changes {
		if i := slices.Index(s.own, c); i >= 0 {
			s.own = slices.Delete(s.own, i, i+1)
			continue
		}
		if made = true; c.pushed {
			s.lifecycle.Push(c.reason)
		} else {
			s.lifecycle.Pop(c.reason)
		}
	}
	if made {
		s.acting = true
		defer func() { s.acting = false }()
		s.loop.Skip(0)
	}
}

func (s *stage) decode(messages []message) (handlers []func(), err error) {
	for _, m := range messages {
		decode := s.channels[m.channel]
		if decode == nil {
			return nil, fmt.Errorf("tactus: a message is for channel %.*q, which the app lacks; play with the plugins that recorded", maxChannelName, m.channel)
		}
		handle, err := decode([]byte(m.data))
		if err != nil {
			return nil, err
		}
		handlers = append(handlers, handle)
	}
	return handlers, nil
}

func callAll(handlers []func()) {
	for _, handle := range handlers {
		handle()
	}
}
