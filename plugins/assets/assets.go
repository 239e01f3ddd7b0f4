// Package assets loads an app's files from an [fs.FS], in parallel.
//
// Give the file system in [Config.FS]: an embed.FS, an os.DirFS or, in a test,
// an fstest.MapFS. Then describe each file as an [Item], which says where its
// value goes: [Image] for PNG and JPEG, [Bytes] for the file as it is, and
// [Decoded] for anything else.
//
// [Loader.Load] waits for its items. It belongs in a start hook or a game's
// Initialize, where its error fails Start. [Loader.LoadInBackground] lets frames
// go on, for a loading screen or the next level.
//
// Either way every item is tried, so one run shows every failure, and each ends
// in a [Result] for the listeners of [Loader.OnResult]. Files are read and
// decoded off the loop; values are stored, and listeners called, on the owner.
package assets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin loads files.
var Plugin = app.DefineWith("assets", defaults, newLoader, timeplugin.Plugin)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// FS holds the files, and must allow reads from several goroutines. Unset,
	// every load fails.
	FS fs.FS
	// MaxWorkers is how many files one load reads at a time. The default is 8.
	MaxWorkers int
	// MaxBytes bounds one file, and the pixels of one image at four bytes each.
	// It bounds memory too: all loads under way together hold files of at most
	// this size, and take at most twice as much to decode images. The default is
	// 256 MiB.
	MaxBytes int64
}

func defaults() Config { return Config{MaxWorkers: 8, MaxBytes: 256 << 20} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.MaxWorkers < 1 {
		errs = append(errs, app.BadField("MaxWorkers", c.MaxWorkers, "at least 1"))
	}
	if c.MaxBytes < 1 {
		errs = append(errs, app.BadField("MaxBytes", c.MaxBytes, "at least 1"))
	}
	return errors.Join(errs...)
}

// Progress counts the items of the loads under way. It starts again from zero
// with a load that begins when none is.
type Progress struct{ Loaded, Failed, Total int }

// Fraction is the share of items that have ended, from 0 to 1. With no items it
// is 1. Safe from any goroutine.
func (p Progress) Fraction() float64 {
	if p.Total == 0 {
		return 1
	}
	return float64(p.Loaded+p.Failed) / float64(p.Total)
}

// Result is the end of one item.
type Result struct {
	Path     string
	Err      error    // why it failed, or nil if it loaded
	Progress Progress // with this item counted
}

// Loader loads an app's files.
type Loader struct {
	ctx     *app.Context
	cfg     Config
	loop    *timeplugin.Loop
	signal  *timeplugin.Signal
	results *app.Event[Result]
	workers offloop.Group
	memory  *memory

	progress   Progress
	background []*batch
}

func newLoader(c *app.Context, cfg Config) (*Loader, error) {
	l := &Loader{ctx: c, cfg: cfg, loop: app.Require(c, timeplugin.Plugin), results: app.NewEvent[Result](c, "result")}
	l.memory = newMemory(cfg.MaxBytes)
	l.signal = l.loop.NewSignal("assets", l.collect)
	c.OnStopping(l.stop)
	return l, nil
}

// OnResult adds a listener that hears of each item as it loads or fails, in the
// order in which they end. Owner only, as is remove.
func (l *Loader) OnResult(listener func(Result)) (remove func()) { return l.results.On(listener) }

// Progress returns how far the loads have come. Owner only.
func (l *Loader) Progress() Progress { return l.progress }

// Load loads the items and waits for them. Its error names the path and reason
// of each one that failed, in the order given; the others are stored all the
// same. If ctx ends first, those still loading fail with its error. Owner only.
func (l *Loader) Load(ctx context.Context, items ...Item) error {
	if err := l.mayLoad(); err != nil {
		return err
	}
	b := l.begin(ctx, items, func() {})
	defer b.cancel()
	for b.left > 0 {
		select {
		case o := <-b.outcomes:
			l.finishItem(b, o)
		case <-ctx.Done():
			l.abandon(b, ctx.Err())
		}
	}
	return b.err()
}

// LoadInBackground is Load without the wait. Each item that ends wakes the loop
// and is stored between frames. After the last, or at Stop, done gets what Load
// would return; if done is nil, an error goes to OnError. Owner only.
func (l *Loader) LoadInBackground(done func(error), items ...Item) {
	if done == nil {
		done = func(err error) { l.ctx.Report("LoadInBackground", err) }
	}
	if err := l.mayLoad(); err != nil {
		done(err)
		return
	}
	seam.Of(l.ctx).Playback.Miss("when the assets of LoadInBackground arrived")
	b := l.begin(context.Background(), items, l.signal.Raise)
	b.done = done
	l.background = append(l.background, b)
	l.signal.Raise() // with no items, nothing else would
}

func (l *Loader) mayLoad() error {
	if state := l.ctx.State(); state == app.Built || state >= app.Stopping {
		return fmt.Errorf("tactus: a load in an app that is %s; load from a start hook on, until Stop", state)
	}
	return nil
}

// collect takes in what the background loads have finished.
func (l *Loader) collect() {
	for i := 0; i < len(l.background); { // callbacks may add to it
		b := l.background[i]
		for b.left > 0 && len(b.outcomes) > 0 {
			l.loop.Wake()
			l.finishItem(b, <-b.outcomes)
		}
		if b.left > 0 {
			i++
			continue
		}
		l.background = slices.Delete(l.background, i, i+1)
		b.cancel()
		l.ctx.Guard(guard.FuncName(b.done), func() { b.done(b.err()) })
	}
}

func (l *Loader) stop(ctx context.Context) error {
	for _, b := range l.background {
		b.cancel()
		l.abandon(b, fmt.Errorf("the app stopped first: %w", context.Canceled))
	}
	l.collect()
	return l.workers.Wait(ctx)
}
