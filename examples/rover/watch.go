package rover

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

// Watch returns cfg, which is from [Config], as an app that shows a recording, with a bar
// to scrub and buttons. It fails on what is no recording of the rover. Safe from any goroutine.
func Watch(cfg app.Config, recording io.ReadSeeker) (app.Config, *replay.Viewer, error) {
	if err := checkIsRover(recording); err != nil {
		return cfg, nil, err
	}
	viewer, err := replay.Watch(recording)
	if err != nil {
		return cfg, nil, err
	}
	cfg.Settings = append(slices.Clip(cfg.Settings), shellPlugin.Configure(func(c *shellConfig) { c.Viewer = viewer }))
	return viewer.Config(cfg), viewer, nil
}

func checkIsRover(recording io.ReadSeeker) error {
	player, err := replay.NewPlayer(recording)
	if err != nil {
		return err
	}
	// Version 1 lists no plugins.
	if plugins := player.Header().Plugins; len(plugins) > 0 && !slices.Contains(plugins, "rover") {
		return errors.New("this is a recording of another program, not of the rover")
	}
	_, err = recording.Seek(0, io.SeekStart)
	return err
}

// The viewer's strip is at the bottom of the picture: a track, and under it the buttons.
const trackLeft, trackWide = 16, Width - 32

func (l layout) trackY() float64   { return l.stripTop + 0.75*l.rowHeight }
func (l layout) buttonsY() float64 { return Height - 5 - l.buttonHeight/2 }

// stripButton is a word in the strip that takes a press within reach of x.
type stripButton struct {
	x, reach float64
	label    func(replay.Status) string
	press    func(*replay.Viewer)
}

func fixed(label string) func(replay.Status) string {
	return func(replay.Status) string { return label }
}

var stripButtons = [...]stripButton{
	{40, 28, fixed("|<"), func(v *replay.Viewer) { v.StepBy(-1) }},
	{108, 36, playLabel, func(v *replay.Viewer) { v.SetPaused(!v.Status().Paused) }},
	{176, 28, fixed(">|"), func(v *replay.Viewer) { v.StepBy(1) }},
	{256, 36, fixed("SLOWER"), func(v *replay.Viewer) { v.SetSpeed(v.Status().Speed / 2) }},
	{400, 36, fixed("FASTER"), func(v *replay.Viewer) { v.SetSpeed(v.Status().Speed * 2) }},
}

func playLabel(s replay.Status) string {
	if s.Paused {
		return "PLAY"
	}
	return "PAUSE"
}

// strip is the controls of a viewer, for a mouse or a finger.
type strip struct {
	viewer *replay.Viewer
	in     *input.Input

	scrubbing bool
	contact   int
	captions  []caption // oldest first
}

// caption says what the player was doing from a frame on, since the viewer can go back in
// the game and not in the shell.
type caption struct {
	from uint64
	text string
}

func (s *strip) note(frame uint64, text string) {
	if text != s.captionAt(frame) {
		s.captions = append(s.captions, caption{frame, text})
	}
}

func (s *strip) captionAt(frame uint64) string {
	if n := sort.Search(len(s.captions), func(i int) bool { return s.captions[i].from > frame }); n > 0 {
		return s.captions[n-1].text
	}
	return ""
}

func (s *strip) hear(e input.Event) {
	x, y := s.in.Viewport().ToLogical(e.X, e.Y)
	below := y - layoutOf(s.in.Viewport()).trackY()
	switch {
	case e.Kind == input.EventPointerDown && below >= -24 && below < 12:
		s.scrubbing, s.contact = true, e.ID
	case e.Kind == input.EventPointerDown && below > 0: // down to the window's edge, for a finger's sake
		for _, b := range stripButtons {
			if math.Abs(x-b.x) < b.reach {
				b.press(s.viewer)
			}
		}
		return
	case !s.scrubbing || e.ID != s.contact:
		return
	case e.Kind == input.EventPointerUp || e.Kind == input.EventPointerCancel:
		s.scrubbing = false
		return
	case e.Kind != input.EventPointerMove:
		return
	}
	share := min(max((x-trackLeft)/trackWide, 0), 1)
	s.viewer.Seek(uint64(math.Round(share * float64(s.viewer.Status().Frames))))
}

func (p *painter) strip(s *strip, status replay.Status) {
	p.Rect(Vec{0, p.stripTop}, Vec{Width, Height - p.stripTop}, faded(night, 0.85))
	share, y := float64(status.Frame)/float64(max(status.Frames, 1)), p.buttonsY()
	p.bar(Vec{trackLeft, p.trackY() - 3}, Vec{trackWide, 6}, share, cyan)
	p.Circle(Vec{trackLeft + trackWide*share, p.trackY()}, 7*p.zoom, white)
	for _, b := range stripButtons {
		p.Rect(Vec{b.x - b.reach + 2, y - p.buttonHeight/2}, Vec{2*b.reach - 4, p.buttonHeight}, faded(white, 0.12))
		p.Text(b.label(status), Vec{b.x, y}, p.textSize, white)
	}
	p.Text(speedText(status.Speed), Vec{328, y}, p.textSize, cyan)
	p.Text(clockText(status.Time)+" / "+clockText(status.Duration), Vec{540, y}, p.textSize, dim)

	above := Vec{Width / 2, p.stripTop - 16}
	switch caption := s.captionAt(status.Frame); {
	case status.Err != nil:
		p.fault(status.Err)
	case status.Seeking:
		Label(p.Surface, "SEEKING", above, p.textSize, cyan)
	case caption != "":
		Label(p.Surface, caption, above, p.textSize, cyan)
	case status.Time < 4*time.Second && p.layout == usual: // a phone has no keys
		Label(p.Surface, "SPACE pauses   LEFT and RIGHT step   UP and DOWN set the speed", above, p.textSize, dim)
	}
}

// fault says, under the HUD, why the recording ends early.
func (p *painter) fault(err error) {
	lines := p.wrap("Only a part can be shown: "+err.Error(), 4)
	p.Rect(Vec{0, fieldTop}, Vec{Width, p.rowHeight*float64(len(lines)) + 2}, faded(night, 0.92))
	for i, line := range lines {
		p.Text(line, Vec{Width / 2, fieldTop + p.rowHeight*(float64(i)+0.5)}, p.textSize, orange)
	}
}

func speedText(speed float64) string {
	if speed > 0 && speed < 1 {
		return fmt.Sprintf("1/%.4gx", 1/speed)
	}
	return fmt.Sprintf("%.4gx", speed)
}

// clockText has hundredths, so that a single step shows.
func clockText(d time.Duration) string {
	return fmt.Sprintf("%d:%02d.%02d", d/time.Minute, d/time.Second%60, d/(10*time.Millisecond)%100)
}
