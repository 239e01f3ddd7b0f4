package replay

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/plugins/input"
)

// Viewer shows one recording on one app, which is built from [Viewer.Config] and run by any
// host. Live input does not reach the app. It goes to [Viewer.OnInput], and these keys work:
//
//	Space            pause, or play
//	Left, Right      one frame back or on
//	Up, Down         faster or slower
//	PageUp, PageDown a tenth of the recording back or on
//	Home, End        the first or the last frame
//
// It goes back by running a game's Update again from snapshots, as the rewind plugin does,
// in up to 256 MiB. So only games go back, and sound is heard only as a frame first plays.
type Viewer struct {
	show show

	mu      sync.Mutex
	status  Status
	target  uint64 // the frame to seek, or 0
	changed bool   // since the last picture
	hidden  map[string]bool
	events  []input.Event
	window  input.Event // the latest live resize
	wake    func()      // nil until the app is built

	onDraw  callbacks.List[Status]
	onInput callbacks.List[input.Event]
}

// Status says where a [Viewer] is.
type Status struct {
	// Frame is the one that is shown, from 1 to Frames. First is the earliest that the
	// viewer can go back to.
	Frame, First, Frames uint64
	// Time is that frame's uptime, and Duration the last one's.
	Time, Duration time.Duration
	Speed          float64
	Paused         bool
	Seeking        bool // frames are being played as fast as they can, to reach one
	// Err says why the recording ends early: it is damaged or cut short, it is of another
	// app, or the playback has diverged. The frames before that can still be watched.
	Err error
}

// String gives a line such as "0:12.3 / 1:00.0  2x  paused". Safe from any goroutine.
func (s Status) String() string {
	clock := func(d time.Duration) string {
		return fmt.Sprintf("%d:%04.1f", d/time.Minute, (d % time.Minute).Truncate(time.Second/10).Seconds())
	}
	text := fmt.Sprintf("%s / %s  %.3gx", clock(s.Time), clock(s.Duration), s.Speed)
	switch {
	case s.Seeking:
		text += "  seeking"
	case s.Paused:
		text += "  paused"
	}
	return text
}

// Watch reads through a recording, and returns a viewer that is about to play it. It fails
// on data that is not a recording, on a newer format version, and if there is no whole frame.
// Other damage is in the [Status] from the start. Safe from any goroutine.
func Watch(recording io.ReadSeeker) (*Viewer, error) {
	p, err := NewPlayer(recording)
	if err != nil {
		return nil, err
	}
	length, err := p.measure()
	switch {
	case err == nil && length.CutShort:
		err = fmt.Errorf("tactus: the recording is cut short after frame %d, as by a crash or a download that did not finish", length.Frames)
	case err == nil && length.Frames == 0:
		err = errors.New("tactus: the recording has no frame")
	}
	if length.Frames == 0 {
		return nil, err
	}
	v := p.viewer
	v.show.controlled = true
	v.status.Frames, v.status.Duration, v.status.Err = length.Frames, length.lastFrame, err
	return v, nil
}

func newViewer(p *Player) *Viewer {
	v := &Viewer{status: Status{First: 1, Frames: math.MaxUint64, Speed: 1}, hidden: make(map[string]bool)}
	v.show = show{Viewer: v, player: p}
	return v
}

// Config returns cfg with the viewer added. The app stays open at the recording's end, and
// ignores a Quit of its own plugins. Owner only.
func (v *Viewer) Config(cfg app.Config) app.Config { return v.show.player.Config(cfg) }

// Status returns where the viewer is. Safe from any goroutine.
func (v *Viewer) Status() Status {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status
}

// SetPaused stops the playing, or goes on with it. The viewer pauses by itself at either end,
// and from there plays the whole recording again. Safe from any goroutine.
func (v *Viewer) SetPaused(paused bool) {
	v.control(func(s *Status) {
		switch resumes := s.Paused && !paused && v.target == 0; {
		case resumes && s.Speed > 0 && s.Frame == s.Frames:
			v.target = s.First
		case resumes && s.Speed < 0 && s.Frame <= s.First:
			v.target = s.Frames
		}
		s.Paused = paused
	})
}

// The bounds of a speed, either way.
const slowest, fastest = 1.0 / 1024, 1024

// SetSpeed sets how many times faster than it ran the recording plays, from 1/1024 to 1024.
// A negative speed plays backwards, and 0 or NaN pauses. A wait of over a second between two
// frames counts as a second. Safe from any goroutine.
func (v *Viewer) SetSpeed(speed float64) {
	v.control(func(s *Status) {
		if speed == 0 || math.IsNaN(speed) {
			s.Paused = true
		} else {
			s.Speed = math.Copysign(min(max(math.Abs(speed), slowest), fastest), speed)
		}
	})
}

// Seek goes to the frame, or to the nearest that there is. Frames that have not been played
// yet are played in silence, over as many ticks as that takes. Safe from any goroutine.
func (v *Viewer) Seek(frame uint64) {
	v.control(func(*Status) { v.target = max(frame, 1) })
}

// StepBy pauses, and goes on by that many frames, or back. Safe from any goroutine.
func (v *Viewer) StepBy(frames int) {
	v.control(func(s *Status) {
		v.moveBy(int64(frames))
		s.Paused = true
	})
}

func (v *Viewer) moveBy(frames int64) {
	from := v.status.Frame
	if v.target != 0 {
		from = min(v.target, v.status.Frames)
	}
	v.target = uint64(max(int64(from)+min(frames, math.MaxInt64-int64(from)), 1))
}

// OnDraw adds a listener that is called after the render phase of each picture, to draw a
// bar or to flush a canvas. Render callbacks also run for each frame that a seek passes,
// and a game's Render does not. Owner only, as is remove.
func (v *Viewer) OnDraw(listener func(Status)) (remove func()) {
	return callbacks.Add(&v.onDraw, callbacks.Spec{Name: "OnDraw"}, listener)
}

// OnInput adds a listener for the live input events. There, as in a picture's render phase,
// the input plugin's Viewport is that of the live window. Owner only, as is remove.
func (v *Viewer) OnInput(listener func(input.Event)) (remove func()) {
	return callbacks.Add(&v.onInput, callbacks.Spec{Name: "OnInput"}, listener)
}

// control makes a change, and asks for a picture.
func (v *Viewer) control(change func(*Status)) {
	v.mu.Lock()
	change(&v.status)
	v.changed = true
	wake := v.wake
	v.mu.Unlock()
	if wake != nil {
		wake()
	}
}

// hear takes a live event, from any goroutine.
func (v *Viewer) hear(e input.Event) {
	const most = 1024
	v.control(func(*Status) {
		if e.Kind == input.EventResize {
			v.window = e
		}
		if v.show.controlled && len(v.events) < most {
			v.events = append(v.events, e)
		}
	})
}

func (v *Viewer) obey(e input.Event) {
	if e.Kind != input.EventKeyDown {
		return
	}
	switch s := v.Status(); e.Key {
	case input.Space:
		if !e.Repeat {
			v.SetPaused(!s.Paused)
		}
	case input.ArrowLeft:
		v.StepBy(-1)
	case input.ArrowRight:
		v.StepBy(1)
	case input.ArrowUp:
		v.SetSpeed(s.Speed * 2)
	case input.ArrowDown:
		v.SetSpeed(s.Speed / 2)
	case input.PageUp:
		v.control(func(*Status) { v.moveBy(-int64(s.Frames/10 + 1)) })
	case input.PageDown:
		v.control(func(*Status) { v.moveBy(int64(s.Frames/10 + 1)) })
	case input.Home:
		v.Seek(1)
	case input.End:
		v.Seek(s.Frames)
	default:
	}
}
