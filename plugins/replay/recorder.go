package replay

import (
	"context"
	"fmt"
	"os"

	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// recorder turns what the owner hears into records.
type recorder struct {
	*Replay
	cfg      Config
	stream   *stream // nil before the start
	removers []func()
	stopping bool

	scratch body
	step    []byte // the records of the step that is not yet closed
	records int    // in step
	zone    zone

	frame   uint64 // the number of the last frame recorded
	inFrame bool   // from that frame's input phase to its checksum

	// Changes that listeners hear in one go are one tick, which delivered closes.
	delivered *timeplugin.Signal
	changing  bool
	changedAt stamp
}

func newRecorder(r *Replay, cfg Config) *recorder {
	c := &recorder{Replay: r, cfg: cfg}
	c.delivered = r.loop.NewSignal("replay", c.closeChanges)
	c.removers = []func(){
		r.input.OnEvent(c.onEvent),
		r.lifecycle.OnChange(c.onChange),
		r.clock.OnDue(c.onDue),
		r.loop.OnFrame(timeplugin.Input, c.onFrame, timeplugin.Named("replay")),
		r.onChecksum(c.onChecksum),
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
	c.step, c.zone = fmt.Appendf(nil, "%s%d\n", magic, version), zone{}
	// There is one reading before the first frame, so every constructor and start
	// hook sees this one.
	c.closeStep(kindStart, c.stamped(c.now()))
	return nil
}

func (c *recorder) now() stamp { return stamp{uptime: c.loop.Uptime(), wall: c.clock.FrameTime()} }

func (c *recorder) onEvent(e input.Event) {
	c.add(kindEvent, c.scratch[:0].uint(uint64(e.Kind)).text(string(e.Key)).int(int64(e.ID)).
		uint(uint64(e.Device)).uint(uint64(e.Buttons)).float(e.X).float(e.Y).float(e.Value))
}

// onFrame records the frame before the game's code runs, so that a frame which
// crashes or hangs can be in the file.
func (c *recorder) onFrame(f timeplugin.Frame) {
	c.frame, c.inFrame = f.Number, true
	b := c.stamped(stamp{uptime: f.Uptime, wall: c.clock.FrameTime()})
	c.closeStep(kindFrame, b.duration(f.Delta).duration(f.RealDelta).float(f.Scale).flag(f.Idle))
}

func (c *recorder) onChecksum(sum uint64, ok bool) {
	// A host that renders in a separate call may have let a tick come between.
	if ok && c.inFrame {
		c.closeStep(kindChecksum, c.scratch[:0].uint(sum))
	}
	c.inFrame = false
}

// frameIsBeginning reports whether a frame runs whose record is yet to come.
func (c *recorder) frameIsBeginning() bool { return c.loop.Frame().Number != c.frame }

func (c *recorder) onMessage(channel string, data []byte) {
	c.add(kindMessage, c.scratch[:0].text(channel).text(string(data)))
	if !c.frameIsBeginning() {
		c.closeTick(c.now(), false)
	}
}

func (c *recorder) onChange(change lifecycle.Change) {
	if !c.changing {
		c.changing, c.changedAt = true, c.now()
		c.delivered.Raise()
	}
	c.add(kindChange, c.scratch[:0].flag(change.Pushed).text(string(change.Reason)))
}

func (c *recorder) closeChanges() {
	if c.changing {
		c.changing = false
		c.closeTick(c.changedAt, false)
	}
}

// onDue leaves out a moment that a frame delivers, since playing it does so again.
func (c *recorder) onDue(due clockplugin.Due) {
	c.closeChanges()
	if !c.inFrame && !c.frameIsBeginning() {
		c.closeTick(stamp{uptime: c.loop.Uptime(), wall: due.Now}, true)
	}
}

func (c *recorder) closeTick(at stamp, due bool) {
	c.inFrame = false
	c.closeStep(kindTick, c.stamped(at).flag(due))
}

// stamped begins the body of a closing record.
func (c *recorder) stamped(at stamp) body {
	if z := zoneOf(at.wall); z != c.zone {
		c.zone = z
		c.add(kindZone, c.scratch[:0].text(z.name).text(z.abbreviation).int(int64(z.offset)))
	}
	return c.scratch[:0].stamp(at)
}

func (c *recorder) add(k kind, b body) {
	if c.scratch = b; c.stream == nil {
		return
	}
	if len(b) > maxRecord {
		c.stream.fail(fmt.Errorf("a record takes %d bytes, and the most is %d; use a shorter pause reason", len(b), maxRecord))
		return
	}
	c.step = appendRecord(c.step, k, b)
	if c.records++; len(c.step) > maxStepBytes || c.records > maxStepRecords {
		c.step, c.records = nil, 0
		c.stream.fail(fmt.Errorf("one frame took in over %d bytes or %d records; send fewer messages a frame", maxStepBytes, maxStepRecords))
	}
}

func (c *recorder) closeStep(k kind, b body) {
	if c.add(k, b); c.stream != nil {
		c.stream.write(c.step)
	}
	c.step, c.records = c.step[:0], 0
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
}

func (c *recorder) stop(ctx context.Context) error {
	c.stopping = true
	c.detach()
	c.closeChanges()
	c.closeStep(kindEnd, c.stamped(c.now()))
	return c.stream.finish(ctx)
}
