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
// It shuts out all other input. Step, Run and GoTo take the place of a host. Under a host,
// the app shows the rest of the recording at its own speed, and then quits, or fails with the
// playback's error. For controls, use [Watch].
type Player struct {
	file     source
	reader   *reader
	start    time.Time
	playback *playback // nil until the app is built
	mismatch *mismatch // nil until the first Step
	hashed   []string  // the app's games whose checksum is the hash of their state
	viewer   *Viewer   // for a host

	lostCall  string         // why the playback cannot be exact, such as a call that was not made
	lostAfter uint64         // the frames as the last attempt ended
	said      int            // how many things that are not recorded the result names
	diverged  *DivergedError // while it plays on, to name the fields

	ahead   []*entry // read, and not yet played
	readErr error    // met in reading ahead

	ctx       context.Context // of the running call, if it has one
	cancelled error           // why a frame was cut short, if one was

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
	p := &Player{file: file, reader: r, start: r.entry.at.wall}
	p.viewer = newViewer(p)
	return p, nil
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
		p.playback.hooks.Show, seam.Of(p.playback.input).Audience = &p.viewer.show, p.viewer.hear
		p.playback.hooks.IsCancelled = p.isCancelled
		p.viewer.control(func(*Status) { p.viewer.wake = seam.Of(p.playback.loop).RequestTick })
		return struct{}{}, nil
	}, Plugin)
	cfg = withRecording(cfg, "", nil)
	cfg.Plugins = slices.Concat([]app.Plugin{plugin}, cfg.Plugins)
	return cfg
}

// Run plays the rest of the recording, or until ctx ends, whose error it then returns. It
// finishes the frame first, unless that has over 65,536 steps, as a forged one can. The
// playback then cannot go on. Owner only.
func (p *Player) Run(ctx context.Context) error {
	for ctx.Err() == nil {
		if played, err := p.stepWithin(ctx); !played || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// GoTo plays up to and including the given frame; the first is 1. It fails where
// Run does, if the recording ends first, and if the playback is past that frame.
// To go back, use a new player and app, or [Watch]. Owner only.
func (p *Player) GoTo(ctx context.Context, frame uint64) error {
	if frame < p.result.Frames {
		return fmt.Errorf("tactus: cannot go back from frame %d to frame %d; play the recording again with NewPlayer and a new app", p.result.Frames, frame)
	}
	for p.result.Frames < frame {
		if err := ctx.Err(); err != nil {
			return err
		}
		if played, err := p.stepWithin(ctx); err != nil {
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
	before := p.result.Frames
	p.attempt(p.playFrame)
	return p.result.Frames > before, p.err
}

func (p *Player) stepWithin(ctx context.Context) (played bool, err error) {
	p.ctx = ctx
	defer func() { p.ctx = nil }()
	return p.Step()
}

func (p *Player) isCancelled() bool {
	switch {
	case p.cancelled != nil:
	case p.ctx != nil:
		p.cancelled = p.ctx.Err()
	case p.playback.hooks.Hosted.Load():
		p.cancelled = p.viewer.show.checkLongFrame()
	}
	return p.cancelled != nil
}

// reachFrame plays what comes before the next frame, and returns that frame's uptime.
func (p *Player) reachFrame() (uptime time.Duration, ok bool) {
	if p.attempt(p.playUntilFrame); p.over {
		return 0, false
	}
	return p.ahead[0].turn.Frame.Uptime, true
}

// attempt plays a part of the recording, unless that is over, and takes in how it went.
func (p *Player) attempt(play func() error) {
	if p.over {
		return
	}
	if p.mismatch == nil {
		playing := p.playback.describe()
		p.mismatch, p.hashed = new(compare(&p.reader.header, &playing)), playing.hashed
		p.playback.tape.missed.compareSettings(&p.reader.header, &playing)
	}
	p.playback.hooks.Playing.Store(true)
	defer p.playback.hooks.Playing.Store(false)
	err, frames := play(), p.result.Frames
	if errors.Is(err, errCutShort) {
		p.over, p.result.CutShort, err = true, true, nil
	}
	p.sayMissed()
	// A lost call is reported after the next frame's checksum, so that a DivergedError comes first.
	if err == nil && p.lostCall != "" && (p.over || frames > p.lostAfter) {
		err = fmt.Errorf("tactus: playback is not exact by frame %d: %s", frames, p.lostCall)
	}
	if diverged, ok := errors.AsType[*DivergedError](err); ok {
		p.findFields(diverged)
	}
	if err != nil {
		p.over, p.err = true, err
	}
	p.lostAfter = frames
}

// Result says how far the playback has got. Owner only.
func (p *Player) Result() Result { return p.result }

// playFrame plays the entries up to the next frame, and then that frame.
func (p *Player) playFrame() error {
	if err := p.playUntilFrame(); err != nil || p.over {
		return err
	}
	return p.playWholeFrame()
}

func (p *Player) playUntilFrame() error {
	for !p.over && !p.isNext(kindFrame) {
		if len(p.ahead) == 0 {
			return p.readErr
		}
		switch e := p.ahead[0]; {
		case e.kind == kindStart, e.kind == kindChecksum && !e.checksum.final:
			return p.reader.damaged("the record before is out of place")
		case e.kind == kindEnd:
			p.over, p.result.AtLimit = true, e.atLimit
		}
		if err := p.playNext(); err != nil {
			return err
		}
	}
	return nil
}

// playWholeFrame plays a frame with its render phase, its checksum, and the signals
// that ran in the same tick.
func (p *Player) playWholeFrame() error {
	if p.result.Frames == 0 {
		if err := p.checkSetup(); err != nil {
			return err
		}
	}
	at := p.ahead[0].turn.At
	err := p.playNext()
	if err == nil && p.isNext(kindTurn) && p.ahead[0].turn.Kind == seam.TurnRender {
		err = p.playNext()
	}
	if err == nil && p.isNext(kindChecksum) {
		err = p.playNext()
	}
	if err == nil && p.isNext(kindTurn) && p.ahead[0].turn.Kind == seam.TurnSignals && p.ahead[0].turn.At == at {
		err = p.playNext()
	}
	return err
}

func (p *Player) isNext(k kind) bool {
	return (len(p.ahead) > 0 || p.readAhead()) && p.ahead[0].kind == k
}

func (p *Player) readAhead() (ok bool) {
	if p.readErr != nil {
		return false
	}
	e, err := p.reader.next()
	if p.readErr = err; err == nil {
		p.ahead = append(p.ahead, e)
	}
	return err == nil
}

// playNext plays the entry that isNext has read, with the readings that follow it.
func (p *Player) playNext() error {
	e := p.ahead[0]
	p.ahead = slices.Delete(p.ahead, 0, 1)
	if e.kind == kindChecksum || e.kind == kindReadings {
		p.noteMisses(e.readings)
		if err := p.playCalls(e); err != nil || e.kind == kindReadings {
			return err
		}
		return p.check(&e.checksum)
	}

	p.countFromNextTick(e)
	var readings []run
	compares := p.playback.hooks.HasReadings() && e.kind != kindEnd
	hasReadings := compares && p.isNext(kindReadings)
	if hasReadings {
		readings = p.ahead[0].readings
	}
	p.playback.tape.beginTurn(readings)
	err := p.playback.play(e)
	err = cmp.Or(err, p.cancelled)
	p.lose(p.playback.tape.endTurn(compares && p.readErr == nil)) // A crash can lose a turn's readings.
	switch {
	case err != nil && e.kind == kindFrame:
		return fmt.Errorf("%w (in frame %d of the recording)", err, p.result.Frames+1)
	case err != nil:
		return fmt.Errorf("%w (after frame %d of the recording)", err, p.result.Frames)
	case e.kind == kindFrame:
		p.result.Frames++
	}
	if err := p.playCalls(e); err != nil || !hasReadings {
		return err
	}
	return p.playNext()
}

func (p *Player) playCalls(e *entry) error {
	for _, c := range e.calls {
		lost, err := p.playback.playCall(c)
		if err != nil {
			return fmt.Errorf("%w (after frame %d of the recording)", err, p.result.Frames)
		}
		p.lose(lost)
	}
	return nil
}

func (p *Player) lose(why string) {
	if !p.playback.unchecked {
		p.lostCall = cmp.Or(p.lostCall, why)
	}
}
