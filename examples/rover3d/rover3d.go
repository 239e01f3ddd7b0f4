// Package rover3d is the rover under a chase camera. The state, the rules and the
// HUD are those of package rover, so a recording of either plays under both looks.
// This package only turns the field into a [scene.Scene].
package rover3d

import (
	"errors"
	"image/color"
	"io/fs"
	"maps"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover3d/models"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/scene"
)

// Config returns an app that plays the rover with its HUD on hud, and the scene
// that it writes the field to.
func Config(hud rover.Surface) (app.Config, *scene.Scene) {
	files := models.Files()
	world := scene.New(slices.Collect(maps.Keys(files))...)
	cfg := rover.Config(&look{Surface: hud, world: world})
	cfg.Settings = append(cfg.Settings, assets.Plugin.Configure(func(c *assets.Config) { c.FS = union{files, c.FS} }))
	return cfg, world
}

// union is the files of two file systems.
type union struct{ first, second fs.FS }

func (u union) Open(name string) (fs.File, error) {
	file, err := u.first.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return u.second.Open(name)
	}
	return file, err
}

// look is a [rover.FieldDrawer].
type look struct {
	rover.Surface // the HUD

	world *scene.Scene
	chase chase
}

func (l *look) DrawField(f rover.Field) {
	l.world.Begin()
	l.chase.follow(&f)
	camera := l.chase.camera(&f)
	l.world.SetCamera(camera)
	l.world.SetLighting(lighting(&f))
	l.world.Put(scene.ID{Name: "sky"}, scene.Object{Model: models.Sky, Position: camera.Position})
	l.world.Put(scene.ID{Name: "ground"}, scene.Object{Model: models.Ground})
	l.putRover(&f)
	l.putThings(&f)

	if f.Screen == rover.Driving {
		l.drawLabels(&f)
		l.drawMap(&f)
	}
}

func lighting(f *rover.Field) scene.Lighting {
	l := scene.Lighting{
		Sky: rgb(models.Horizon), Fog: 2600, Ambient: rgb(0x8c82b8),
		Sun: scene.Sun{From: vec(-1, 0.62, 0.35), Color: rgb(0xffdcb4), Shadows: 320},
	}
	headlight, exhaust, blast := &l.Lamps[0], &l.Lamps[1], &l.Lamps[2]
	if f.HasFuel {
		*headlight = scene.Lamp{Position: onField(f.Position, 12).Add(onField(f.Facing, 0).Mul(44)), Color: rgb(0xfff2b8), Intensity: 0.9, Range: 42}
	}
	if f.Thrusting {
		*exhaust = scene.Lamp{Position: onField(f.Position, 8).Sub(onField(f.Facing, 0).Mul(26)), Color: gold, Intensity: 0.7, Range: 32}
	}
	for _, b := range f.Bursts {
		if b.There && isBlast(b) {
			*blast = scene.Lamp{Position: onField(b.At, 30), Color: gold, Intensity: 2 * max(1-b.Age, 0), Range: 110}
		}
	}
	return l
}

var (
	night  = rgb(0x14101f)
	sunlit = rgb(0xc08a7e)
	white  = rgb(0xf4f7ff)
	cyan   = rgb(0x3fe0e8)
	gold   = rgb(0xffcf4a)
	orange = rgb(0xff7a3d)
	red    = rgb(0xff4757)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// faded is c with an opacity from 0 to 1.
func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * min(max(opacity, 0), 1))
	return c
}

func vec(x, y, z float64) scene.Vec { return scene.Vec{X: x, Y: y, Z: z} }

func uniform(size float64) scene.Vec { return vec(size, size, size) }

// onField is the point at a height above a place on the field.
func onField(at rover.Vec, height float64) scene.Vec { return vec(at.X, height, at.Y) }
