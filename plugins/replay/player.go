package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/tactus/tactus/app"
)

// Result says how far a playback got.
type Result struct {
	Frames   uint64 // how many were played
	Checked  uint64 // how many of them had a checksum that was compared and agreed
	CutShort bool   // the file lacks its end, as after a crash, and played up to its last whole frame
}

// DivergedError says that a playback's state is not the recorded one.
type DivergedError struct {
	Frame            uint64 // the first whose checksum differs
	Recorded, Played uint64
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("tactus: playback differs from the recording in frame %d: the checksum is %#x, and was %#x; "+
		"the code or its settings have changed, or the state depends on something that is not recorded", e.Frame, e.Played, e.Recorded)
}

// Play builds an app from cfg and the default plugins, starts it, plays the whole
// recording as fast as it can, and stops it. Read the final state from the app
// with app.Require. If playing fails part of the way, the app is returned too, as
// it was then. A callback that fails goes to OnError, as it did live. The
// calling goroutine owns the app.
func Play(ctx context.Context, recording io.Reader, cfg app.Config) (*app.App, Result, error) {
	p, err := NewPlayer(recording)
	if err != nil {
		return nil, Result{}, err
	}
	a, err := app.New(p.Config(cfg)) // the player's dependencies are the default plugins
	if err != nil {
		return nil, Result{}, err
	}
	err = a.RunWith(ctx, p.Run)
	return a, p.Result(), err
}

// PlayFile is [Play] of the file at path. The calling goroutine owns the app.
func PlayFile(ctx context.Context, path string, cfg app.Config) (*app.App, Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Result{}, fmt.Errorf("tactus: cannot play: %w", err)
	}
	defer file.Close()
	return Play(ctx, file, cfg)
}

// Player plays one recording on one app, which is built from [Player.Config].
// It takes the place of a host, and shuts out all other input.
type Player struct {
	reader *reader
	stage  *stage // nil until the app is built
	result Result
	over   bool
	err    error
}

// NewPlayer reads the start of a recording, and refuses what is none or has a
// newer version. The rest is read as it is played. Safe from any goroutine.
func NewPlayer(recording io.Reader) (*Player, error) {
	r, err := newReader(recording)
	if err != nil {
		return nil, err
	}
	first, err := r.next()
	if err != nil {
		return nil, err
	}
	if first.kind != kindStart {
		return nil, r.damaged("it lacks its start")
	}
	return &Player{reader: r}, nil
}

// Config returns cfg with the player added, so that the app is built and started
// at the recorded time. Owner only.
func (p *Player) Config(cfg app.Config) app.Config {
	playback := app.Define("playback", func(c *app.Context) (struct{}, error) {
		if p.stage != nil {
			return struct{}{}, errors.New("the player has an app already; make another with NewPlayer")
		}
		p.stage = newStage(app.Require(c, Plugin), p.reader.step.at.wall)
		return struct{}{}, nil
	}, Plugin)
	cfg = withRecording(cfg, "", nil)
	cfg.Plugins = slices.Concat([]app.Plugin{playback}, cfg.Plugins)
	return cfg
}

// Run plays the rest of the recording, or until ctx ends, whose error it then
// returns. Owner only.
func (p *Player) Run(ctx context.Context) error {
	for ctx.Err() == nil {
		if played, err := p.Step(); !played || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Step plays the next frame and what happened before it, and reports whether
// there was one. An error, such as a [*DivergedError], ends the playback. It
// panics where the loop's Step does. Owner only.
func (p *Player) Step() (played bool, err error) {
	if p.stage == nil {
		return false, errors.New("tactus: the player has no app; build one from its Config, and start it")
	}
	for before := p.result.Frames; !p.over && !played; played = p.result.Frames > before {
		if err := p.playStep(); errors.Is(err, errCutShort) {
			p.over, p.result.CutShort = true, true
		} else if err != nil {
			p.over, p.err = true, err
		}
	}
	return played, p.err
}

// Result says how far the playback has got. Owner only.
func (p *Player) Result() Result { return p.result }

func (p *Player) playStep() error {
	s, err := p.reader.next()
	if err != nil {
		return err
	}
	switch s.kind {
	case kindFrame:
		if err := p.stage.playFrame(s); err != nil {
			return fmt.Errorf("%w (in frame %d of the recording)", err, p.result.Frames+1)
		}
		p.result.Frames++
		return p.check()
	case kindTick, kindEnd:
		p.over = s.kind == kindEnd
		if err := p.stage.playTick(s); err != nil {
			return fmt.Errorf("%w (after frame %d of the recording)", err, p.result.Frames)
		}
		return nil
	default:
		return p.reader.damaged("the record before is out of place")
	}
}

func (p *Player) check() error {
	if !p.reader.peek(kindChecksum) {
		return nil
	}
	s, err := p.reader.next()
	switch {
	case err != nil || p.stage.unchecked:
		return err
	case len(p.stage.checksums) == 0:
		return errors.New("tactus: the recording has checksums and the app has none; play with the plugins that recorded, or set the replay plugin's Unchecked")
	case !p.stage.summed: // its checksum panicked, which has been reported
		return nil
	case s.checksum != p.stage.sum:
		return &DivergedError{Frame: p.result.Frames, Recorded: s.checksum, Played: p.stage.sum}
	}
	p.result.Checked++
	return nil
}
