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

	started     stamp
	turn        seam.Turn // the latest
	turnWall    time.Time
	epoch       time.Duration // Turn.At minus the loop's uptime
	inTurn      bool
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
		r.loop.OnFrame(timeplugin.Input, func(timeplugin.Frame) { c.closeTurn() }, timeplugin.Named("replay")),
		r.onChecksum(afterRender, c.onChecksum),
	}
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
	c.closeTurn()
	if c.inTurn = !t.Ended; t.Ended || !c.begin() {
		return
	}
	c.noteHost(c.loop.IsRunning())
	c.turn, c.turnWall, c.turnPending = t, c.clock.FrameTime(), true
	c.epoch = t.At - c.loop.Uptime()
	switch t.Kind {
	case seam.TurnFrame, seam.TurnUpdate:
		c.afterFrame = true
	case seam.TurnRender:
		c.closeTurn()
	default:
		c.afterFrame = false
	}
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

func (c *recorder) onChecksum(sum uint64, ok bool) {
	if ok && c.afterFrame {
		c.closeEntry(kindChecksum, c.scratch[:0].uint(sum))
	}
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
	c.afterFrame = false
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
	c.detach()
	c.begin()
	c.closeTurn()
	c.closeEntry(kindEnd, c.stamped(c.now()))
	return c.stream.finish(ctx)
}
