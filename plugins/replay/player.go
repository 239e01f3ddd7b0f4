package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// Player plays one recording on one app, which is built from [Player.Config].
// It takes the place of a host, and shuts out all other input.
type Player struct {
	file     source
	reader   *reader
	start    time.Time
	playback *playback // nil until the app is built
	mismatch *mismatch // nil until the first Step
	lostCall string    // why a recorded call was not made

	ahead   *entry // read, and not yet played
	readErr error  // met in reading ahead

	result Result
	over   bool
	err    error
}

// NewPlayer reads a recording's header. It fails on data that is not a recording,
// and on a newer format version. The rest is read as it is played. Safe from any
// goroutine.
func NewPlayer(recording io.Reader) (*Player, error) {
	file := newSource(recording)
	r, err := newReader(recording)
	if err != nil {
		return nil, err
	}
	return &Player{file: file, reader: r, start: r.entry.at.wall}, nil
}

// Header says what made the recording. It needs no app, so it can help to build
// one. Owner only.
func (p *Player) Header() Header {
	h := p.reader.header
	h.Plugins, h.Bindings, h.Labels = slices.Clone(h.Plugins), slices.Clone(h.Bindings), maps.Clone(h.Labels)
	return h
}

// Config returns cfg with the player added, so that the app is built and started
// at the recorded time. Owner only.
func (p *Player) Config(cfg app.Config) app.Config {
	plugin := app.Define(playerName, func(c *app.Context) (struct{}, error) {
		if p.playback != nil {
			return struct{}{}, errors.New("the player has an app already; make another with NewPlayer")
		}
		p.playback = newPlayback(app.Require(c, Plugin), &p.reader.header, p.start)
		return struct{}{}, nil
	}, Plugin)
	cfg = withRecording(cfg, "", nil)
	cfg.Plugins = slices.Concat([]app.Plugin{plugin}, cfg.Plugins)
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

// GoTo plays up to and including the given frame; the first is 1. It fails where
// Run does, if the recording ends first, and if the playback is past that frame.
// An app cannot run backwards, so to go back use a new player and app. Owner only.
func (p *Player) GoTo(ctx context.Context, frame uint64) error {
	if frame < p.result.Frames {
		return fmt.Errorf("tactus: cannot go back from frame %d to frame %d; play the recording again with NewPlayer and a new app", p.result.Frames, frame)
	}
	for p.result.Frames < frame {
		if err := ctx.Err(); err != nil {
			return err
		}
		if played, err := p.Step(); err != nil {
			return err
		} else if !played {
			return fmt.Errorf("tactus: cannot go to frame %d, as the recording ends with frame %d", frame, p.result.Frames)
		}
	}
	return nil
}

// Step plays the next frame and what happened before it, and reports whether
// there was one. An error, such as a [*DivergedError], ends the playback. It
// panics where the loop's Step does. Owner only.
func (p *Player) Step() (played bool, err error) {
	if p.playback == nil {
		return false, errors.New("tactus: the player has no app; build one from its Config, and start it")
	}
	if p.over {
		return false, p.err
	}
	if p.mismatch == nil {
		playing := p.playback.describe()
		p.mismatch = new(compare(&p.reader.header, &playing))
	}
	defer p.playback.setHost(false) // so that the caller can attach one
	before := p.result.Frames
	err = p.playFrame()
	if errors.Is(err, errCutShort) {
		p.over, p.result.CutShort, err = true, true, nil
	}
	// A lost call is reported after its frame's checksum, so that a DivergedError comes first.
	if err == nil && p.lostCall != "" {
		err = fmt.Errorf("tactus: playback is not exact by frame %d: %s", p.result.Frames, p.lostCall)
	}
	if err != nil {
		p.over, p.err = true, err
	}
	return p.result.Frames > before, p.err
}

// Result says how far the playback has got. Owner only.
func (p *Player) Result() Result { return p.result }

// playFrame plays the entries up to the next frame, and then that frame.
func (p *Player) playFrame() error {
	for {
		e, err := p.take()
		switch {
		case err != nil:
			return err
		case e.kind == kindFrame:
			return p.playWholeFrame(e)
		case e.kind != kindTurn && e.kind != kindEnd:
			return p.reader.damaged("the record before is out of place")
		}
		p.over = e.kind == kindEnd
		if err := p.play(e); err != nil || p.over {
			return err
		}
	}
}

// playWholeFrame plays a frame with its render phase, its checksum, and the signals
// that ran in the same tick.
func (p *Player) playWholeFrame(frame *entry) error {
	if p.result.Frames == 0 {
		if err := p.checkSetup(); err != nil {
			return err
		}
	}
	at := frame.turn.At
	err := p.play(frame)
	if err == nil && p.isNext(kindTurn) && p.ahead.turn.Kind == seam.TurnRender {
		err = p.playNext()
	}
	if err == nil && p.isNext(kindChecksum) {
		err = p.playNext()
	}
	if err == nil && p.isNext(kindTurn) && p.ahead.turn.Kind == seam.TurnSignals && p.ahead.turn.At == at {
		err = p.playNext()
	}
	return err
}

// checkSetup refuses an app whose setup differs from the recorded one, unless
// checksums will show whether that matters.
func (p *Player) checkSetup() error {
	differences := listed(p.mismatch.setup)
	switch {
	case differences == "" || p.playback.unchecked:
	case !p.reader.header.checksums:
		return fmt.Errorf("tactus: the app differs from the one that made the recording, and the recording has no checksum to tell whether that matters: %s; "+
			"play it with the same app, or set the replay plugin's Unchecked", differences)
	default:
		p.playback.ctx.Logger().Warn("the app differs from the one that made the recording", "differences", differences)
	}
	return nil
}

func (p *Player) isNext(k kind) bool {
	if p.ahead == nil && p.readErr == nil {
		p.ahead, p.readErr = p.reader.next()
	}
	return p.ahead != nil && p.ahead.kind == k
}

func (p *Player) take() (e *entry, err error) {
	if p.ahead == nil && p.readErr == nil {
		return p.reader.next()
	}
	e, p.ahead = p.ahead, nil
	return e, p.readErr
}

func (p *Player) playNext() error {
	e, _ := p.take() // isNext has read it
	return p.play(e)
}

func (p *Player) play(e *entry) error {
	e = p.countFromNextTick(e)
	if e.kind != kindChecksum {
		if err := p.playback.play(e); err != nil && e.kind == kindFrame {
			return fmt.Errorf("%w (in frame %d of the recording)", err, p.result.Frames+1)
		} else if err != nil {
			return fmt.Errorf("%w (after frame %d of the recording)", err, p.result.Frames)
		}
	}
	if e.kind == kindFrame {
		p.result.Frames++
	}
	for _, c := range e.calls {
		if lost, err := p.playback.playCall(c); err != nil {
			return fmt.Errorf("%w (after frame %d of the recording)", err, p.result.Frames)
		} else if !p.playback.unchecked {
			p.lostCall = cmp.Or(p.lostCall, lost)
		}
	}
	if e.kind == kindChecksum {
		return p.check(e.checksum)
	}
	return nil
}

func (p *Player) check(recorded uint64) error {
	switch {
	case p.playback.unchecked:
	case len(p.playback.checksums) == 0:
		return errors.New(listed([]string{"tactus: the recording has checksums and the app has none"}, p.mismatch.setup,
			[]string{"play with the plugins that recorded, or set the replay plugin's Unchecked"}))
	case !p.playback.summed: // its checksum panicked, which has been reported
	case recorded != p.playback.sum:
		differences := cmp.Or(p.lostCall, listed(p.mismatch.setup, p.mismatch.build))
		return &DivergedError{Frame: p.result.Frames, Recorded: recorded, Played: p.playback.sum, differences: differences}
	default:
		p.result.Checked++
	}
	return nil
}
