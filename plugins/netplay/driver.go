package netplay

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// driver hands a game to one match after another. A match takes the game over, and gives
// it back, only at one point of a frame, so that a playback can do the same.
type driver struct {
	*Match

	ctx   *app.Context
	cfg   Config
	game  seam.Game
	rules seam.Rules
	loop  *timeplugin.Loop
	out   outbox
	tape  tape

	layout  layout
	actions []seam.ActionState // as this machine's player last had them
	first   seam.Moment        // as Initialize left it; nil before that
	next    *opening           // the match that takes over in the next frame

	// These are nil unless a match has the game, and live is nil in playback too.
	timeline *timeline
	live     *liveMatch
	release  func()

	me             int
	alpha          float64
	absent, missed playerSet // as of the confirmed step, and as listeners know
	stepping       bool
}

// opening is how a match begins.
type opening struct {
	me    int
	seed  uint64
	first seam.Moment
	table *table // nil in playback
}

func newDriver(c *app.Context, g seam.Game, cfg Config) *driver {
	d := &driver{ctx: c, cfg: cfg, game: g, rules: g.Rules(), loop: app.Require(c, timeplugin.Plugin)}
	d.tape.Playback = seam.Of(c).Playback
	d.Match = &Match{runner: d, playback: d.tape.Playback, players: d.rules.Players, desynced: app.NewEvent[Desync](c, "desync"), left: app.NewEvent[int](c, "leave")}
	if cfg.Send != nil || cfg.open != nil || cfg.Seed != 0 {
		g.FixSeed(cfg.Seed)
	}
	g.OnInitialized(func(actions []seam.ActionInfo) {
		d.layout, d.actions, d.first = actions, make([]seam.ActionState, len(actions)), copyOfNow(g)
	})
	c.OnStart(d.start)
	c.OnStop(func(context.Context) error { d.leave(); return nil })
	d.loop.OnFrame(timeplugin.Animate, d.frame, timeplugin.Named("netplay"), timeplugin.RunBefore(d.rules.Name+".Update"))
	return d
}

func (d *driver) start(context.Context) error {
	if len(d.layout) > maxActions {
		return fmt.Errorf("the game binds %d actions, and a match carries at most %d; bind those of menus outside Initialize", len(d.layout), maxActions)
	}
	send := d.cfg.Send
	if d.cfg.open != nil && !d.tape.isPlaying() {
		link, err := d.cfg.open(d.Match)
		if err != nil {
			return err
		}
		d.ctx.OnStop(func(context.Context) error {
			d.leave() // while the goodbye can still be sent
			return link.Close()
		})
		send = link.Send
	}
	if send == nil {
		return d.first.Check()
	}
	return d.begin(d.cfg.Me, d.cfg.Seed, send)
}

func (d *driver) begin(me int, seed uint64, send func(int, []byte)) error {
	switch {
	case d.first == nil || d.ctx.State() >= app.Stopping:
		return errors.New("the app is not running; for a match that begins with it, set Config.Send")
	case send == nil:
		return errors.New("send is nil; pass the transport's function")
	}
	next, err := d.open(me, seed)
	if err != nil || d.tape.isPlaying() {
		return err
	}
	d.leave()
	next.table = newTable(me, d.players, d.layout, termsOf(d.rules, d.layout, seed, next.first.Hash()), send)
	d.next, d.err, d.stats = next, nil, Stats{Waiting: true}
	d.mu.Lock()
	d.current = next.table
	d.mu.Unlock()
	d.loop.RequestFrame()
	return nil
}

func (d *driver) open(me int, seed uint64) (*opening, error) {
	if me < 0 || me >= d.players {
		return nil, app.BadField("Me", me, fmt.Sprintf("from 0 to %d, since the game has %d Players", d.players-1, d.players))
	}
	first, err := d.game.NewMatch(d.first, seed)
	if err != nil {
		return nil, fmt.Errorf("in NewMatch: %w", err)
	}
	return &opening{me: me, seed: seed, first: first}, first.Check()
}

// goodbyeCopies is how often a goodbye is sent at once, since the app may be stopping.
const goodbyeCopies = 3

func (d *driver) leave() {
	t := d.current
	if t == nil {
		return
	}
	d.mu.Lock()
	d.current, d.previous = nil, t
	for player := range t.remaining {
		t.drop(player)
	}
	t.postGoodbyes(&d.out, goodbyeCopies)
	d.mu.Unlock()

	d.next, d.stats.Waiting = nil, false
	if d.timeline != nil {
		d.timeline.halted = true
		d.dropPredictions()
	}
	d.stats.BytesSent += d.out.flush()
}

// dropPredictions puts a match that was left at its confirmed step, unless a step is running.
func (d *driver) dropPredictions() {
	if t := d.timeline; t.halted && !d.stepping {
		t.rollBack(t.confirmed)
		if d.next == nil {
			d.stats.Step, d.stats.Confirmed = t.step, t.confirmed
		}
	}
}

func (d *driver) frame(f timeplugin.Frame) {
	if d.tape.isPlaying() {
		d.ctx.Report("playback", d.playFrame())
	}
	if d.timeline != nil && d.timeline.halted {
		d.giveBack()
	}
	if next := d.next; next != nil {
		d.takeOver(next)
		d.next, d.live = nil, newLiveMatch(d, next.table)
	}
	if d.live != nil {
		d.live.frame(f)
	}
	d.repeatGoodbyes()
	for player := range d.players {
		if d.absent.has(player) && !d.missed.has(player) {
			d.missed.add(player)
			d.left.Emit(player)
		}
	}
}

func (d *driver) repeatGoodbyes() {
	if d.previous != nil {
		d.mu.Lock()
		d.previous.postGoodbyes(&d.out, 1)
		d.mu.Unlock()
		d.stats.BytesSent += d.out.flush()
	}
}

func (d *driver) takeOver(o *opening) {
	d.tape.noteTakeOver(o.me, o.seed)
	d.tape.last = newStepInput(d.players, d.layout)
	d.game.RollBack(o.first, 0)
	d.timeline = newTimeline(d.game, d.layout, d.cfg.MaxRollback, d.confirmed)
	d.me, d.alpha, d.absent, d.missed = o.me, 1, 0, 0
	d.release = d.loop.KeepAwake(timeplugin.Named("netplay"))
	d.game.Drive(d)
	seam.Of(d.ctx).Preferences.RunHidden.Store(true) // a pause would end the match for this machine
}

func (d *driver) giveBack() {
	d.tape.note(eventGiveBack)
	d.game.Drive(nil)
	d.release()
	seam.Of(d.ctx).Preferences.RunHidden.Store(false)
	d.timeline, d.live, d.release = nil, nil, nil
}

func (d *driver) quit() {
	d.tape.note(eventQuit)
	d.game.Quit()
}

func (d *driver) readActions() {
	d.tape.note(eventSample)
	d.game.ReadActions(d.actions)
}

// confirmed does what a step may not do while it can still be undone.
func (d *driver) confirmed(o *outcome) {
	d.tape.noteConfirm(d.layout, &o.input)
	d.absent = o.input.absent
	if d.live != nil {
		d.live.checks.note(d.timeline.confirmed, d.timeline.atConfirmed())
	}
	if o.err != nil {
		d.ctx.Report(d.rules.Name+".Update", o.err)
	}
}

// View, Replaced and Recorded make this a [seam.Driver].

func (d *driver) View() (alpha float64, me int) { return d.alpha, d.me }

func (d *driver) Replaced() {
	d.tape.Miss("the predicted steps that a change of the state during a match made final")
	d.timeline.adoptNow()
}

func (d *driver) Recorded() seam.Moment { return d.timeline.atConfirmed() }
