package rover3d

import (
	"bytes"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/scene"
	"github.com/tactus/tactus/tactustest"
)

// sketch is a surface that keeps the last picture's ground, texts and sprites.
type sketch struct {
	ground  color.NRGBA
	texts   []string
	sprites int
}

func (s *sketch) Begin(_ input.Viewport, ground color.NRGBA) { *s = sketch{ground: ground} }
func (s *sketch) Text(text string, _ rover.Vec, _ float64, _ color.NRGBA) {
	s.texts = append(s.texts, text)
}
func (s *sketch) Image(image.Image, rover.Vec, float64, float64) { s.sprites++ }
func (*sketch) Rect(_, _ rover.Vec, _ color.NRGBA)               {}
func (*sketch) Circle(rover.Vec, float64, color.NRGBA)           {}
func (*sketch) Line(_, _ rover.Vec, _ float64, _ color.NRGBA)    {}

// drive thrusts and weaves for the given number of seconds.
func drive(a *tactustest.App, seconds int) {
	display := a.Display(30)
	a.Input.KeyDown(input.ArrowUp)
	for range seconds {
		a.Input.KeyDown(input.ArrowLeft)
		display.Run(400 * time.Millisecond)
		a.Input.KeyUp(input.ArrowLeft)
		display.Run(600 * time.Millisecond)
	}
}

func TestTheSceneFollowsAWholeRun(t *testing.T) {
	var hud sketch
	cfg, world := Config(&hud)
	a := tactustest.Start(t, cfg)
	seen := map[string]bool{}
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		for e := range world.All() {
			seen[e.ID.Name] = true
		}
		body, ok := world.Get(scene.ID{Name: "rover"})
		require.True(t, ok)
		at := app.Require(a, rover.Game).State().Position
		require.InDeltaSlice(t, []float64{at.X, at.Y}, []float64{body.Position.X, body.Position.Z}, 6, "within a step of the state")
		x, y, inFront := world.Camera().Project(body.Position, rover.Width, rover.Height)
		require.True(t, inFront)
		require.InDeltaSlice(t, []float64{rover.Width / 2, 280}, []float64{x, y}, 30, "low in the middle of the picture")
	})
	drive(a, 60)

	require.NoError(t, world.Faults())
	for _, name := range []string{"rock", "crystal", "flame", "track", "meteor", "fireball", "spark", "scar"} {
		assert.True(t, seen[name], name)
	}
	_, burning := world.Get(scene.ID{Name: "flame"})
	assert.False(t, burning, "what is no longer put is gone")
	assert.Contains(t, hud.texts, "OUT OF FUEL")
	assert.Zero(t, hud.ground.A, "the scene shows through the HUD")
}

func TestOneRecordingPlaysUnderBothLooks(t *testing.T) {
	var flat sketch
	deep, world := Config(new(sketch))
	looks := map[string]app.Config{"2D": rover.Config(&flat), "3D": deep}
	for recorded, cfg := range looks {
		var file bytes.Buffer
		live := tactustest.Start(t, replay.RecordTo(cfg, &file))
		drive(live, 10)
		require.NoError(t, live.Stop(t.Context()))
		want := app.Require(live, rover.Game).State()

		flat = sketch{}
		world.Begin()
		for played, cfg := range looks {
			a, result, err := replay.Play(t.Context(), bytes.NewReader(file.Bytes()), cfg)
			require.NoError(t, err, "from %s to %s", recorded, played)
			assert.Equal(t, want, app.Require(a, rover.Game).State())
			assert.Equal(t, live.Time.Snapshot().Number, result.Checked)
		}
		assert.Equal(t, 1, flat.sprites)
		crystal, _ := world.Get(scene.ID{Name: "crystal"})
		assert.Equal(t, want.Crystals[0].At, rover.Vec{X: crystal.Position.X, Y: crystal.Position.Z})
	}
}
