package game

import (
	"context"
	"errors"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Game is a game with a state of type S, drawn on a surface of type V. Only
// Update is required. All of its functions run on the owner.
type Game[S, V any] struct {
	// Initialize returns the first state. Its error fails Start. Unset, the
	// first state is the zero S.
	Initialize func(ctx context.Context, setup Setup) (S, error)
	// Update returns the next state.
	Update func(state S, frame Frame) S
	// Render shows the state, and must not change it.
	Render func(state S, view View, surface V)

	// Width and Height are the logical size, in which the game draws and gets the
	// pointer's position. Unset, they are those of the input plugin's config.
	Width, Height float64
	// Hz makes Update a fixed step, at this rate and under the fixedstep plugin's
	// config. Unset, Update runs once a frame.
	Hz float64
	// AtRest reports whether the state will stay as it is until input comes, as
	// on a pause screen. The loop may then idle or sleep, and under Hz each frame
	// that does run has one step, at any time scale. Unset, the game always keeps
	// the loop awake.
	AtRest func(state S) bool

	// Players is how many play, up to 16; see [Frame.Player]. Unset, there is one.
	Players int
	// NewMatch returns the state from which a match of the netplay plugin begins, given
	// a copy of the one that Initialize returned and the match's seed. Unset, every match
	// begins from that state, which then must not depend on a random Setup.Seed.
	NewMatch func(first S, seed uint64) S

	// Clone returns a deep copy of the state, for saves, rewind and netplay. Unset, all
	// of the state is copied, unexported fields included, but for what is not state:
	// functions, channels, fields tagged `tactus:"shared"`, and pointers to resources,
	// such as an image on the GPU, a layer or anything with a lock. Copies share those.
	Clone func(state S) S
	// Checksum hashes the state, so that a playback or a match can tell when it has
	// diverged. A recording holds it for each frame. Unset, it is a hash of all that is
	// state, which a recording holds as often as it can afford to.
	Checksum func(state S) uint64

	// Diagnostics and Commands are for an overlay or a console; see [Tools].
	Diagnostics []Diagnostic[S]
	Commands    []Command[S]
}

// Config is a game's config. Edit it with the definition's Configure.
type Config[V any] struct {
	// Surface is what Render draws on. While it is nil, Render is skipped.
	Surface V `yaml:"-"`
	// Seed fixes [Setup.Seed]. Unset, each run has a random one.
	Seed uint64
}

// Define declares a game as a plugin, which brings in the plugins that it needs.
// The name must be unique among the app's plugins; "game" is taken by [Plugin].
// depends lists further plugins that Initialize requires. Safe from any goroutine.
func Define[S, V any](name string, g Game[S, V], depends ...app.Plugin) *app.Def[*Session[S, V], Config[V]] {
	g.Diagnostics, g.Commands = slices.Clone(g.Diagnostics), slices.Clone(g.Commands)
	return app.DefineWith(name, nil, func(c *app.Context, cfg Config[V]) (*Session[S, V], error) {
		return newSession(c, name, g, cfg)
	}, withBuiltIns(depends, g.Hz != 0, g.Checksum != nil)...)
}

func withBuiltIns(depends []app.Plugin, hasHz, hasChecksum bool) []app.Plugin {
	depends = append(slices.Clone(depends), timeplugin.Plugin, input.Plugin, assets.Plugin, cues.Plugin, Plugin)
	if hasHz {
		depends = append(depends, fixedstep.Plugin)
	}
	if hasChecksum {
		return append(depends, replay.Plugin)
	}
	return append(depends, app.Optional(replay.Plugin))
}

func validate(g seam.Rules, hasUpdate bool) error {
	var errs []error
	if !hasUpdate {
		errs = append(errs, errors.New("the game has no Update; set Game.Update"))
	}
	if g.Hz != 0 && !(g.Hz >= 0.001 && g.Hz <= 1e6) {
		errs = append(errs, app.BadField("Game.Hz", g.Hz, "0 (once a frame), or from 0.001 to 1000000"))
	}
	if g.Players < 0 || g.Players > maxPlayers {
		errs = append(errs, app.BadField("Game.Players", g.Players, "from 0 (one player) to 16"))
	}
	return errors.Join(errs...)
}

// Setup is what Initialize may use. app.Require finds in it the plugins that
// were given to [Define].
type Setup struct {
	app.Resolver

	Input  *input.Input
	Assets *assets.Loader
	Cues   *cues.Cues
	// Seed is for the game's random numbers. It is random, unless [Config.Seed] or the
	// netplay plugin fixes it, and a playback gets the one that was recorded.
	Seed uint64

	stage *stage
}

// View is what Render may use, besides the state and the surface. In a game with
// no Hz, its Frame is the one that Update got.
type View struct {
	timeplugin.Frame

	// Viewport places the logical size in the window.
	Viewport input.Viewport
	// Alpha interpolates between fixed steps: 0 is the previous step, and 1 the
	// current one. It is 1 at rest, and in a game with no Hz.
	Alpha float64
	// Me is the player at this machine in a match, and otherwise 0.
	Me int
}
