package replay

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// recorder listens to the loop, input, lifecycle and clock, and writes what they report.
type recorder struct {
	*Replay
	encoder
	cfg      Config
	removers []func()
	stopping bool
	ended    bool // the end record is written
	sampler  sampler
	readings readings // of the running turn
	missed   missed
	noted    int // how many of those are written

	started     stamp
	turn        seam.Turn // the latest
	turnWall    time.Time
	epoch       time.Duration // Turn.At minus the loop's uptime
	inTurn      bool
	inCall      bool // a recorded call has come since the last turn
	hasFrames   bool
	turnPending bool // the turn's record is not written yet
	afterFrame  bool // only its render phase has run since the last frame, so a checksum is that frame's
}

func newRecorder(r *Replay, cfg Config) *recorder {
	c := &recorder{Replay: r, cfg: cfg}
	c.removers = []func(){
		seam.Of(r.loop).OnTurn(c.onTurn),
		r.input.OnEvent(c.onEvent),
		r.input.OnPausedPress(c.onEvent),
		r.lifecycle.OnChange(c.onChange),
		r.clock.OnDue(c.onDue),
		// A frame is written once its input is known, and before the game's code runs,
		// so that one which crashes or hangs can be in the file.
		r.loop.OnFrame(timeplugin.Input, func(timeplugin.Frame) { c.closeTurn() }, timeplugin.Named("replay"),
			timeplugin.RunAfter("input", "clock"), timeplugin.RunBefore("schedule")),
	}
	r.hooks.Tape = c
	return c
}

func (c *recorder) start(context.Context) error {
	w, release := c.cfg.Writer, func() error { return nil }
	if w == nil {
		file, err := os.Create(c.cfg.Path)
		if err != nil {
			return fmt.Errorf("cannot record: %w", err)
		}
		w, release = file, file.Close
	}
	c.stream = newStream(w, release, c.cfg.MaxBuffered, c.loop.NewSignal("replay", c.onFailure).Raise)
	c.ctx.OnStop(c.stop) // added here, it runs even if Start fails from now on
	// FrameTime does not move until Start has ended, so every constructor and start
	// hook sees this time.
	c.started = c.now()
	return nil
}

func (c *recorder) now() stamp {
	return stamp{loop: nanos.Add(c.epoch, c.loop.Uptime()), wall: c.clock.FrameTime()}
}

// begin writes the header if that is yet to be done, and reports whether there is
// a file. The header is written late, since start hooks add to it.
func (c *recorder) begin() bool {
	if c.stream != nil && !c.begun {
		c.writeHeader(c.describe(), c.started)
	}
	return c.stream != nil
}

func (c *recorder) onTurn(t seam.Turn) {
	if c.closeTurn(); t.Ended {
		c.endTurn(t.Kind)
		return
	}
	if c.inTurn, c.inCall = true, false; !c.begin() {
		return
	}
	c.noteHost(c.loop.IsRunning())
	c.turn, c.turnWall, c.turnPending = t, c.clock.FrameTime(), true
	c.epoch = t.At - c.loop.Uptime()
	switch t.Kind {
	case seam.TurnFrame, seam.TurnUpdate:
		c.afterFrame, c.hasFrames = true, true
	case seam.TurnRender:
		c.closeTurn()
	default:
		c.afterFrame = false
	}
}

func (c *recorder) endTurn(kind seam.TurnKind) {
	if !c.inTurn { // The recording ended in this turn.
		return
	}
	c.writeReadings()
	if c.afterFrame && kind != seam.TurnUpdate {
		c.writeChecksum(false)
	}
	if c.inTurn = false; c.written >= c.cfg.MaxBytes && kind != seam.TurnUpdate && !c.turn.Stopping {
		c.writeChecksum(true)
		c.end(true)
		c.stream.fail(ErrTooLong)
	}
}

func (c *recorder) Write(r seam.Reading) {
	if c.inTurn {
		c.readings.add(r)
	}
}

func (*recorder) Read(seam.Source) (r seam.Reading, ok bool) { return r, false }

func (c *recorder) Miss(what string) { c.missed.add(what) }

func (c *recorder) IsOutside() bool { return !c.inTurn && !c.inCall && c.ctx.State() == app.Started }

func (c *recorder) writeReadings() {
	for _, what := range c.missed.since(c.noted) {
		c.noted++
		c.readings.add(seam.Reading{Source: seam.FromMiss, Text: what})
	}
	if len(c.readings.runs) == 0 {
		return
	}
	for _, r := range c.readings.runs {
		c.add(kindReading, c.scratch[:0].uint(uint64(r.Source)).int(r.Value).text(r.Text).uint(uint64(r.count)))
	}
	c.readings.reset()
	c.closeEntry(kindReadings, c.scratch[:0])
}

func (c *recorder) writeChecksum(final bool) {
	zone := seam.Of(c.ctx).Zones.Begin("checksum", pluginName, nil)
	if sum := c.sampler.take(c.Replay, c.turn.At, final); sum != nil {
		c.closeEntry(kindChecksum, c.scratch[:0].checksum(sum))
	}
	zone.End()
}

// sumUp writes the checksum of the last state, while all plugins are still whole.
func (c *recorder) sumUp(context.Context) error {
	if c.hasFrames && c.stream.failure() == nil {
		c.writeReadings()
		c.writeChecksum(true)
	}
	return nil
}

func (c *recorder) closeTurn() {
	if c.turnPending {
		c.turnPending = false
		c.writeTurn(&c.turn, c.turnWall)
	}
}

func (c *recorder) onEvent(e input.Event) { c.add(kindEvent, c.scratch[:0].event(e)) }

func (c *recorder) onChange(change lifecycle.Change) {
	c.add(kindChange, c.scratch[:0].flag(change.Pushed).text(string(change.Reason)))
}

func (c *recorder) onMessage(channel string, data []byte, place int) {
	c.add(kindMessage, c.scratch[:0].text(channel).text(string(data)).uint(uint64(place)))
}

// onDue records the clock's moment if it fell due outside a frame: on the clock's
// timer in a pause, or by a tool's Poke. Playback finds the others by itself.
func (c *recorder) onDue(due clockplugin.Due) {
	switch {
	case c.isBetweenTurns():
		c.add(kindDue, c.scratch[:0].int(0))
		c.closeBetweenTurns()
	case c.inTurn && c.turn.Kind == seam.TurnSignals && c.loop.IsPaused():
		c.add(kindDue, c.scratch[:0].int(int64(due.Now.Sub(c.turnWall))))
	}
}

func (c *recorder) onCall(name string, encode func() []byte) {
	switch {
	case c.isBetweenTurns():
		data := encode()
		c.add(kindCall, c.scratch[:0].text(name).text(string(data)).flag(false))
		c.closeBetweenTurns()
	case c.inTurn:
		c.add(kindCall, c.scratch[:0].text(name).text("").flag(true))
	}
}

// isBetweenTurns reports whether the code that runs is a host's, a tool's or a
// test's, which playback will not run.
func (c *recorder) isBetweenTurns() bool {
	return !c.inTurn && c.ctx.State() == app.Started && c.begin()
}

func (c *recorder) closeBetweenTurns() {
	timing := seam.Of(c.loop).PinPresent()
	at := c.now()
	c.afterFrame, c.inCall = false, true
	c.noteHost(c.loop.IsRunning())
	c.writeTurn(&seam.Turn{At: at.loop, Timing: timing}, at.wall)
}

func (c *recorder) onFailure() {
	c.detach()
	if !c.stopping { // or else Stop returns it
		c.ctx.Report("recording", c.stream.failure())
	}
}

func (c *recorder) detach() {
	for _, remove := range c.removers {
		remove()
	}
	c.inTurn = false
}

func (c *recorder) stop(ctx context.Context) error {
	c.stopping = true
	c.end(false)
	return c.stream.finish(ctx)
}

func (c *recorder) end(atLimit bool) {
	if c.ended {
		return
	}
	c.ended = true
	c.detach()
	c.begin()
	c.closeTurn()
	c.writeReadings()
	b := c.stamped(c.now())
	if atLimit {
		b = b.flag(true)
	}
	c.closeEntry(kindEnd, b)
}
