package game

import (
	"context"
	"errors"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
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

	// Width and Height are the logical size that the game draws in and hears
	// the pointer in. Unset, they are those of the input plugin's config.
	Width, Height float64
	// Hz makes Update a fixed step, at this rate and under the fixedstep plugin's
	// config. Unset, Update runs once a frame.
	Hz float64
	// AtRest reports whether the state will stay as it is until input comes, as
	// on a pause screen. The loop may then idle or sleep, and under Hz each frame
	// that does run has one step. Unset, the game always keeps the loop awake.
	AtRest func(state S) bool

	// Diagnostics and Commands are what [Tools] offers of the game.
	Diagnostics []Diagnostic[S]
	Commands    []Command[S]
}

// Config is a game's config. Edit it with the definition's Configure.
type Config[V any] struct {
	// Surface is what Render draws on. While it is nil, Render is skipped.
	Surface V `yaml:"-"`
}

// Define declares a game as a plugin, which brings in the plugins that it needs.
// The name must be no other plugin's, so not "game", which is [Plugin]. depends
// are those of your own that Initialize requires. Safe from any goroutine.
func Define[S, V any](name string, g Game[S, V], depends ...app.Plugin) *app.Def[*Session[S, V], Config[V]] {
	g.Diagnostics, g.Commands = slices.Clone(g.Diagnostics), slices.Clone(g.Commands)
	depends = append(slices.Clone(depends), timeplugin.Plugin, input.Plugin, assets.Plugin, cues.Plugin, Plugin)
	if g.Hz != 0 {
		depends = append(depends, fixedstep.Plugin)
	}
	return app.DefineWith(name, nil, func(c *app.Context, cfg Config[V]) (*Session[S, V], error) {
		return newSession(c, name, g, cfg)
	}, depends...)
}

func (g Game[S, V]) validate() error {
	var errs []error
	if g.Update == nil {
		errs = append(errs, errors.New("the game has no Update; set Game.Update"))
	}
	if g.Hz != 0 && !(g.Hz >= 0.001 && g.Hz <= 1e6) {
		errs = append(errs, app.BadField("Game.Hz", g.Hz, "0 (once a frame), or from 0.001 to 1000000"))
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
}

// Frame is what Update may use. Under [Game.Hz] its Number, Delta and Elapsed
// count steps, and the other times are those of the frame that the step is in.
type Frame struct {
	timeplugin.Frame

	// Input covers what happened since the last Update, whether or not that
	// panicked. Ask it, not an action, for edges: an action tells the frame's.
	Input input.View
	Cues  cues.Player

	quit func()
}

// Pressed reports whether the named action became held since the last Update.
// Like Released, Held and Value, it panics on a name that was never bound.
// Owner only.
func (f Frame) Pressed(action string) bool { return f.Input.Pressed(f.Input.Action(action)) }

// Released reports whether it ceased to be held since the last Update. Owner only.
func (f Frame) Released(action string) bool { return f.Input.Released(f.Input.Action(action)) }

// Held reports whether it is held now. Owner only.
func (f Frame) Held(action string) bool { return f.Input.Action(action).Held() }

// Value returns its analog value. Owner only.
func (f Frame) Value(action string) float64 { return f.Input.Action(action).Value() }

// Vector returns the direction of the named stick. Owner only.
func (f Frame) Vector(action string) input.Vector { return f.Input.Action(action).Vector() }

// Quit ends the run. The state that this Update returns is the last: it is
// rendered, the app stops, and it stays readable. Owner only.
func (f Frame) Quit() { f.quit() }

// View is what Render may use, besides the state and the surface.
type View struct {
	timeplugin.Frame

	// Viewport places the logical size in the window.
	Viewport input.Viewport
	// Alpha is how far to blend from the step before the state's to the state's
	// own. It is 1 at rest, and in a game with no Hz.
	Alpha float64
}
