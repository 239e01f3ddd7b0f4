// Package netplay runs a game between 2 to 4 machines, by rollback.
//
// [For] makes the plugin for a game that has Hz and Players. Every machine runs the
// whole game, and sends the others only its player's actions. A missing input is
// predicted, and when the real one differs, the steps since then run again from a
// snapshot. So Update must give the same state from the same input on every machine.
//
// Packets travel over any transport, through [Config.Send] and [Match.Receive], and may
// be lost, repeated or reordered. [UDP] is one transport, and [Network] simulates one for
// tests. Packets are neither secret nor signed: that is the transport's job.
package netplay

import (
	"errors"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	maxPlayers    = 4
	maxActions    = 64
	maxInputDelay = 20
	maxRollback   = 40
)

// Config is the plugin's config. Edit it with the definition's Configure.
type Config struct {
	// Me is the player at this machine, counted from 0.
	Me int
	// Seed is the game's Setup.Seed, and must be the same on every machine.
	Seed uint64
	// Send sends a packet of at most 4 KiB to a player. It is called on the owner, must
	// not block, and may keep the packet only by copying it. If it is set, a match begins
	// with the app. Otherwise the game runs on this machine until [Match.Begin].
	Send func(to int, packet []byte)

	// InputDelay is how many steps later this machine's input takes effect, up to 20.
	// More of it makes rollbacks shallower. The default is 2.
	InputDelay int
	// MaxRollback is how many steps may rest on predicted input before the game waits,
	// up to 40. With 0 nothing is predicted. The default is 8.
	MaxRollback int
	// Timeout is the silence after which a player has left. It does not apply to a player
	// who has never answered. The default is 5 s.
	Timeout time.Duration

	open func(*Match) (transport, error) // set by OverUDP
}

// transport is one that the plugin opens and closes by itself.
type transport interface {
	Send(to int, packet []byte)
	Close() error
}

func defaults() Config { return Config{InputDelay: 2, MaxRollback: 8, Timeout: 5 * time.Second} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Me < 0 || c.Me >= maxPlayers {
		errs = append(errs, app.BadField("Me", c.Me, "from 0 to 3"))
	}
	if c.InputDelay < 0 || c.InputDelay > maxInputDelay {
		errs = append(errs, app.BadField("InputDelay", c.InputDelay, "from 0 to 20"))
	}
	if c.MaxRollback < 0 || c.MaxRollback > maxRollback {
		errs = append(errs, app.BadField("MaxRollback", c.MaxRollback, "from 0 to 40"))
	}
	if c.Timeout <= 0 {
		errs = append(errs, app.BadField("Timeout", c.Timeout, "positive"))
	}
	return errors.Join(errs...)
}

// For returns the plugin, named "netplay", that runs g between machines and brings g in.
// The game needs Hz, 2 to 4 Players, and at most 64 actions, all bound by Initialize.
// Safe from any goroutine.
func For[S, V any](g *app.Def[*game.Session[S, V], game.Config[V]]) *app.Def[*Match, Config] {
	return app.DefineWith("netplay", defaults, func(c *app.Context, cfg Config) (*Match, error) {
		hooks := *seam.Of(app.Require(c, g))
		if err := checkRules(hooks.Rules()); err != nil {
			return nil, err
		}
		return newDriver(c, hooks, cfg).Match, nil
	}, g, game.Plugin, fixedstep.Plugin, timeplugin.Plugin)
}

func checkRules(rules seam.Rules) error {
	var errs []error
	if rules.Hz == 0 {
		errs = append(errs, app.BadField("Game.Hz", rules.Hz, "set, so that every machine takes the same steps"))
	}
	if rules.Players < 2 || rules.Players > maxPlayers {
		errs = append(errs, app.BadField("Game.Players", rules.Players, "from 2 to 4"))
	}
	return errors.Join(errs...)
}
