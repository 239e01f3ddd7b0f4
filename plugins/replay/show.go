package replay

import (
	"errors"
	"math"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

const (
	maxReelBytes = 256 << 20
	// longestWait is what a sleep or a pause in the recording is cut to.
	longestWait = time.Second
	// longestGap keeps a stall of the host from skipping frames.
	longestGap = 250 * time.Millisecond
	// tickWork is how long a tick plays frames, so that the host stays responsive.
	tickWork = 10 * time.Millisecond
	// leeway keeps a frame that is due just after a tick from waiting for the next.
	leeway = 2 * time.Millisecond
	// longestFrame is how long a frame of very many steps may keep the host waiting.
	longestFrame = time.Second
)

// show is the owner's side of a viewer, and its [seam.Show]. The app only ever plays
// forwards. Its games' reels draw the frames that it has left behind.
type show struct {
	*Viewer
	player *Player
	// controlled is false for a Player under a host, which plays straight through and quits.
	controlled bool

	reels   []seam.Reel
	times   []time.Duration // the uptime of each frame played, if controlled
	latest  time.Duration   // that of the last one
	at      uint64          // the frame that is shown
	credit  time.Duration   // of the recording's time, towards the next frame
	running bool            // the last tick left it playing

	longSince time.Time // when the running frame was first found to have very many steps

	hasLive  bool        // the live window is in place
	recorded input.Event // the window that it took the place of
}

func (s *show) Open() bool {
	s.at = max(s.at, s.player.result.Frames)
	return s.controlled || !s.player.over
}

func (s *show) Hide(reason string, hidden bool) {
	s.control(func(*Status) {
		if delete(s.hidden, reason); hidden {
			s.hidden[reason] = true
		}
	})
}

func (s *show) Draw(render func()) {
	r := s.player.playback
	if len(r.games()) > 0 { // Any other app has drawn each frame as it played.
		render()
	}
	emit(r.ctx, &s.onDraw, s.Status())
}

func (s *show) Advance(gap time.Duration) (changed bool, wait time.Duration) {
	r, before := s.player.playback, s.at
	if !s.controlled && s.player.over { // Its last picture has been drawn.
		r.ctx.Fail(s.player.err)
		return false, nanos.Never
	}
	s.deliverInput()
	s.mu.Lock()
	status, target, hidden := s.status, s.target, len(s.hidden) > 0
	changed, s.changed = s.changed, false
	s.mu.Unlock()

	until := r.loop.MeasureClock() + tickWork
	playing, atEnd := !status.Paused && !hidden, false
	if !s.running {
		s.credit, gap = 0, 0
	}
	switch {
	case target != 0 || s.at == 0:
		s.silence(target != 0 || !playing)
		if s.seek(max(target, 1), until) {
			s.mu.Lock()
			if s.target == target {
				s.target = 0
			}
			s.mu.Unlock()
		}
		s.credit = 0
	case playing:
		s.silence(status.Speed < 0 || s.at < s.player.result.Frames)
		s.credit += time.Duration(float64(min(gap, longestGap)) * math.Abs(status.Speed))
		wait, atEnd = s.play(status.Speed, until)
	}
	s.showLiveWindow()

	now := s.publish(atEnd)
	if s.running = !now.Paused && !hidden; !s.running {
		s.silence(true)
		if !now.Seeking {
			wait = nanos.Never
		}
	}
	return changed || s.at != before || now.Paused != status.Paused || now.Seeking != status.Seeking || now.Frames != status.Frames, wait
}

func (s *show) deliverInput() {
	s.mu.Lock()
	events := s.events
	s.events = nil
	s.mu.Unlock()
	s.showLiveWindow()
	for _, e := range events {
		s.obey(e)
		emit(s.player.playback.ctx, &s.onInput, e)
	}
}

func emit[T any](c *app.Context, listeners *callbacks.List[T], v T) {
	callbacks.Hold(listeners)
	defer callbacks.Release(listeners)
	c.Guard("viewer", func() { callbacks.Call(listeners, v, c.Report) })
}

// seek reports whether it has come as near to the frame as it can.
func (s *show) seek(frame uint64, until time.Duration) bool {
	for s.player.result.Frames < frame && s.playFrame() {
		if s.player.playback.loop.MeasureClock() > until && s.player.result.Frames < frame {
			s.at = s.player.result.Frames
			return false
		}
	}
	s.at = min(max(frame, s.first()), s.player.result.Frames)
	return true
}

// play moves by the frames that the credit pays for, and returns the wait for the next.
func (s *show) play(speed float64, until time.Duration) (wait time.Duration, atEnd bool) {
	for {
		cost, ok := s.costOfNext(speed < 0)
		if !ok {
			return 0, true
		}
		if owed := time.Duration(float64(cost-s.credit) / math.Abs(speed)); owed > leeway {
			return min(owed, longestGap/2), false
		}
		switch s.credit -= cost; {
		case speed < 0:
			s.at--
		case s.at < s.player.result.Frames:
			s.at++
		case s.playFrame():
			if s.at++; s.player.playback.loop.MeasureClock() > until {
				s.credit = min(s.credit, 0) // This machine cannot play so fast.
				return 0, false
			}
		}
	}
}

// costOfNext returns the time between the frame that is shown and the next one that way.
func (s *show) costOfNext(backwards bool) (cost time.Duration, ok bool) {
	switch {
	case backwards && s.at <= s.first():
		return 0, false
	case backwards:
		cost, ok = s.times[s.at-1]-s.times[s.at-2], true
	case s.at < s.player.result.Frames:
		cost, ok = s.times[s.at]-s.times[s.at-1], true
	default:
		s.showRecordedWindow()
		cost, ok = s.player.reachFrame()
		cost -= s.latest
	}
	return min(max(cost, 0), longestWait), ok
}

// playFrame plays a frame that has not been played yet, if there is one.
func (s *show) playFrame() bool {
	r := s.player.playback
	if s.controlled && s.reels == nil {
		for _, g := range r.games() {
			s.reels = append(s.reels, g.NewReel(maxReelBytes/len(r.games())))
		}
	}
	s.showRecordedWindow()
	uptime, _ := s.player.reachFrame()
	s.longSince = time.Time{}
	if played, _ := s.player.Step(); !played { // publish has the error
		return false
	}
	if s.latest = uptime; s.controlled {
		s.times = append(s.times, uptime)
	}
	for _, reel := range s.reels {
		reel.Mark()
	}
	if s.player.result.Frames == s.Status().Frames {
		s.player.reachFrame() // which plays what followed the last frame
	}
	return true
}

// checkLongFrame ends a frame that would freeze the host, as a forged one of billions of
// steps would. The app's clock is of no use here, as it stands during a frame.
func (s *show) checkLongFrame() error {
	if s.longSince.IsZero() {
		s.longSince = time.Now()
	} else if time.Since(s.longSince) > longestFrame {
		return errors.New("tactus: a frame has too many steps to be shown within a second; if the recording is sound, play it with Play, which has no such limit")
	}
	return nil
}

// first returns the earliest frame that can be shown.
func (s *show) first() uint64 {
	if len(s.reels) == 0 {
		return s.player.result.Frames
	}
	first := uint64(1)
	for _, reel := range s.reels {
		first = max(first, reel.First())
	}
	return first
}

// publish has the games draw the frame that is shown, and brings the status up to date.
func (s *show) publish(atEnd bool) Status {
	p := s.player
	s.at = max(s.at, min(s.first(), p.result.Frames))
	err := p.err
	for _, reel := range s.reels {
		if failed := reel.Show(s.at); failed != nil {
			err, atEnd = failed, true
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	status := &s.status
	if status.Frame, status.First, status.Time = s.at, max(s.first(), 1), s.latest; s.at > 0 && s.controlled {
		status.Time = s.times[s.at-1]
	}
	if p.over {
		status.Frames, status.Duration = p.result.Frames, s.latest
	}
	if err != nil {
		status.Err = err
	}
	status.Seeking = s.target != 0
	status.Paused = status.Paused || s.controlled && (atEnd || p.over && s.at == 0)
	return *status
}

func (s *show) silence(silent bool) {
	if mute := s.player.playback.hooks.Silence; mute != nil {
		mute(silent)
	}
}

// showLiveWindow gives the app the viewer's window to draw in. Its state must see only
// the recorded one.
func (s *show) showLiveWindow() {
	s.mu.Lock()
	live := s.window
	s.mu.Unlock()
	if live.Kind != input.EventResize {
		return
	}
	if was := seam.Of(s.player.playback.input).SwapWindow(live); !s.hasLive {
		s.recorded, s.hasLive = was, true
	}
}

func (s *show) showRecordedWindow() {
	if s.hasLive {
		s.hasLive = false
		seam.Of(s.player.playback.input).SwapWindow(s.recorded)
	}
}
