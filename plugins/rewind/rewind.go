// Package rewind keeps a game's recent past, so that a player or a tool can go back.
//
// [For] makes the plugin for a game. Its [History] holds a snapshot of the state every so
// often, and the input of every step. Any state in between is computed again by running
// Update, so Update must depend on nothing but the state and its Frame. [Config.Verify]
// checks that it does.
//
// A step that runs again plays no cue, and repeats no Quit, binding or layer.
package rewind

import (
	"context"
	"errors"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/replay"
)

// Config is the plugin's config. Edit it with the definition's Configure.
type Config struct {
	// Keep is how much game time can be gone back through. The default is 30 s.
	Keep time.Duration
	// MaxBytes bounds the history's memory, which gives up its oldest steps to stay
	// within it. It always holds one snapshot, however large. The default is 64 MiB.
	MaxBytes int
	// Verify runs each step a second time from a snapshot. If the two states differ, an
	// error that names the step, the first such field and both values goes to OnError,
	// once for each field. It is for tests and development, since it more than doubles
	// the cost of a step.
	Verify bool
}

func defaults() Config { return Config{Keep: 30 * time.Second, MaxBytes: 64 << 20} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Keep < 0 {
		errs = append(errs, app.BadField("Keep", c.Keep, "0 or more"))
	}
	if c.MaxBytes <= 0 {
		errs = append(errs, app.BadField("MaxBytes", c.MaxBytes, "positive"))
	}
	return errors.Join(errs...)
}

// For returns the plugin, named "rewind", that keeps the past of g and brings g in. Call
// it once, and keep the result beside g. Start fails if the state holds something that
// no snapshot can copy. Safe from any goroutine.
func For[S, V any](g *app.Def[*game.Session[S, V], game.Config[V]]) *app.Def[*History[S], Config] {
	return app.DefineWith("rewind", defaults, func(c *app.Context, cfg Config) (*History[S], error) {
		return newHistory[S](c, *seam.Of(app.Require(c, g)), cfg), nil
	}, g, game.Plugin, app.Optional(replay.Plugin))
}

func newHistory[S any](c *app.Context, g seam.Game, cfg Config) *History[S] {
	h := &History[S]{ctx: c, game: g, noteSeek: func(uint64) {}, noteResume: func(struct{}) {}}
	h.past = past{ctx: c, game: g, cfg: cfg, held: &h.held}
	if cfg.Verify {
		h.past.verifier = &verifier{ctx: c, game: g, again: g.NewMoment(), reported: make(map[string]bool)}
	}
	if r, ok := app.Lookup(c, replay.Plugin); ok {
		// Files hold these names, so they must never change.
		h.noteSeek = replay.RecordCalls(r, "rewind.Seek", func(step uint64) { c.Report("Seek", h.Seek(step)) })
		h.noteResume = replay.RecordCalls(r, "rewind.Resume", func(struct{}) { h.Resume() })
	}
	c.OnStart(func(context.Context) error {
		if err := g.Now().Check(); err != nil {
			return err
		}
		h.past.addKeyframe()
		g.Watch(&h.past)
		return nil
	})
	g.Tools().Past = &seam.Past{Range: h.Range, Seek: h.Seek, Resume: h.Resume, Held: h.Held, Changes: h.changes}
	return h
}
