//go:build js && wasm

package three

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/scene"
)

// Plugin shows a scene. It has no API: write to the scene instead.
var Plugin = app.DefineWith("three", nil, newStage, timeplugin.Plugin, input.Plugin, lifecycle.Plugin, assets.Plugin)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Scene is what is shown. It is required.
	Scene *scene.Scene `yaml:"-"`
	// Canvas is where it is drawn. It is required, and CSS must size it. The picture
	// covers the app's logical area, as the HUD's does.
	Canvas *browser.Canvas `yaml:"-"`
	// LostMessage is shown in the canvas's place while the WebGL context is lost.
	// Unset, it is in English.
	LostMessage string
}

const lostMessage = "Paused while the browser resets its graphics. If the picture does not come back, reload the page."

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Scene == nil {
		errs = append(errs, errors.New("there is no scene; set Scene to the result of scene.New"))
	}
	if c.Canvas == nil || !c.Canvas.Element().Truthy() {
		errs = append(errs, errors.New("there is no canvas; set Canvas to the result of browser.FindCanvas"))
	}
	return errors.Join(errs...)
}

// drawOrder puts drawing after the callbacks that write the scene.
const drawOrder = 1000

// stage is one app's use of the plugin.
type stage struct {
	Config

	ctx       *app.Context
	loop      *timeplugin.Loop
	input     *input.Input
	lifecycle *lifecycle.Lifecycle
	loader    *assets.Loader
	encoder   *encoder
	page      *page // from Start on
}

func newStage(c *app.Context, cfg Config) (struct{}, error) {
	s := &stage{
		Config: cfg, ctx: c, encoder: newEncoder(cfg.Scene.Models()),
		loop: app.Require(c, timeplugin.Plugin), input: app.Require(c, input.Plugin),
		lifecycle: app.Require(c, lifecycle.Plugin), loader: app.Require(c, assets.Plugin),
	}
	c.OnStart(s.open)
	c.OnStop(s.close)
	c.OnStart(s.loadModels) // after OnStop, so that a bad model closes the page too
	s.loop.OnFrame(timeplugin.Render, s.draw, timeplugin.Named("three.Draw"), timeplugin.Order(drawOrder))
	return struct{}{}, nil
}

func (s *stage) open(ctx context.Context) (err error) {
	s.page, err = openPage(ctx, s.Canvas.Element(), cmp.Or(s.LostMessage, lostMessage), s.setLost)
	return err
}

func (s *stage) close(context.Context) error {
	s.page.close()
	return nil
}

// setLost is called by the page, not on the owner.
func (s *stage) setLost(lost bool) {
	if lost {
		s.lifecycle.Push(lifecycle.DeviceLost)
		return
	}
	s.lifecycle.Pop(lifecycle.DeviceLost)
	s.loop.RequestFrame() // the canvas is blank, even if the app sleeps
}

func (s *stage) loadModels(ctx context.Context) error {
	var models []assets.Item
	for _, path := range s.Scene.Models() {
		models = append(models, assets.Decoded(path, new(struct{}), func(file []byte) (struct{}, error) {
			if err := checkGLB(file); err != nil {
				return struct{}{}, err
			}
			return struct{}{}, s.page.addModel(ctx, s.encoder.prototypes[path], file)
		}))
	}
	return s.loader.Load(ctx, models...)
}

func (s *stage) draw(timeplugin.Frame) {
	// A viewer renders a game's picture once more, after all the frames that it has passed.
	if hooks := seam.Of(s.ctx); hooks.Playback.IsOnStage() && len(hooks.Games.List) > 0 {
		return
	}
	s.ctx.Report("Scene", s.Scene.Faults())
	view := s.input.Viewport()
	scale := view.Scale
	seam.Of(s.ctx).Playback.AsTool(func() { scale *= s.loop.Rate().RenderScale }) // no state depends on it
	// Rounded down, or a line of the picture could show beyond the HUD's edge.
	pixels := func(logical float64) float64 { return max(1, math.Floor(logical*scale+1e-6)) }
	zone := s.loop.Zone("three.Encode")
	picture := s.encoder.encode(s.Scene, pixels(view.Width), pixels(view.Height))
	zone.End()
	zone = s.loop.Zone("three.WebGL")
	gpu, compiled := s.page.draw(picture)
	zone.End()
	if gpu > 0 {
		s.loop.ReportGPU(min(gpu, time.Second)) // ReportGPU refuses more, which software WebGL can reach
	}
	s.loop.FrameDrawn()
	if compiled {
		s.loop.FrameProbed()
	}
}
