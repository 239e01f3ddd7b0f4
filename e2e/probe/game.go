//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"testing/fstest"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
)

// withGame adds a game that paints far beyond its 200 by 100 units in red, has
// sounds, and shows probe.text as a diagnostic.
func withGame(cfg app.Config, canvas *browser.Canvas, others ...*browser.Canvas) app.Config {
	text := probe().Get("text").String()
	definition := game.Define("probe", game.Game[int, *browser.Canvas]{
		Width: 200, Height: 100,
		Initialize: defineSounds,
		Update:     func(frames int, _ game.Frame) int { return frames + 1 },
		Render: func(_ int, view game.View, canvas *browser.Canvas) {
			for _, c := range append([]*browser.Canvas{canvas}, others...) {
				g := c.Begin(view.Viewport)
				g.Set("fillStyle", "red")
				g.Call("fillRect", -1000, -1000, 2000, 2000)
			}
		},
		Diagnostics: []game.Diagnostic[int]{{Name: text, Read: func(int) string {
			spin(time.Duration(probe().Get("diagnosticMs").Int()) * time.Millisecond)
			return text
		}}},
	})
	files := fstest.MapFS{"hum.wav": {Data: wav()}, "broken.wav": {Data: []byte("no sound")}}
	cfg.Plugins = append(cfg.Plugins, definition)
	cfg.Settings = append(cfg.Settings,
		definition.Configure(func(c *game.Config[*browser.Canvas]) { c.Surface = canvas }),
		assets.Plugin.Configure(func(c *assets.Config) { c.FS = files }))
	return cfg
}

func defineSounds(ctx context.Context, setup game.Setup) (int, error) {
	sounds := []cues.Sound{
		{Name: "beep", Tone: cues.Tone{Frequency: 440, Duration: 100 * time.Millisecond}},
		{Name: "hum", File: "hum.wav"},
	}
	if probe().Get("brokenSound").Truthy() {
		sounds = append(sounds, cues.Sound{Name: "broken", File: "broken.wav"})
	}
	return 0, setup.Cues.Define(ctx, sounds...)
}

// wav is half a second of a square wave, in 8 bits at 8 kHz.
func wav() []byte {
	samples := bytes.Repeat([]byte{160, 160, 160, 160, 96, 96, 96, 96}, 500)
	u32 := binary.LittleEndian.AppendUint32
	file := append(u32([]byte("RIFF"), uint32(36+len(samples))), "WAVEfmt "...)
	// The format's size; PCM and one channel; samples and bytes a second; bytes and bits a sample.
	for _, field := range []uint32{16, 1 | 1<<16, 8000, 8000, 1 | 8<<16} {
		file = u32(file, field)
	}
	return append(u32(append(file, "data"...), uint32(len(samples))), samples...)
}
