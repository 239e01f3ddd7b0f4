//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"image"
	"image/color"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover3d"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

// play plays a recording of the rover in 3D.
func play() error {
	cfg := showing(rover3d.Config(noHUD{}))
	a, _, err := replay.Play(context.Background(), bytes.NewReader(files()["rover.rec"].Data), cfg)
	if err == nil {
		probe.Set("state", app.Require(a, rover.Game).State().JSON())
	}
	return err
}

type noHUD struct{}

func (noHUD) Begin(input.Viewport, color.NRGBA)              {}
func (noHUD) Rect(_, _ rover.Vec, _ color.NRGBA)             {}
func (noHUD) Circle(rover.Vec, float64, color.NRGBA)         {}
func (noHUD) Line(_, _ rover.Vec, _ float64, _ color.NRGBA)  {}
func (noHUD) Image(image.Image, rover.Vec, float64, float64) {}
func (noHUD) Text(string, rover.Vec, float64, color.NRGBA)   {}
