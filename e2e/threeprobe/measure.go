//go:build js && wasm

package main

import (
	"context"
	"runtime"
	"slices"
	"syscall/js"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/scene"
)

const objects = 1000

// pose moves, turns and stretches every object in every frame.
func pose(i int, frame float64) (position, rotation, scale scene.Vec) {
	v := float64(i) + frame/64
	return scene.Vec{X: v, Y: v + 0.1, Z: v + 0.2}, scene.Vec{X: v / 100, Y: v / 200, Z: v / 300}, scene.Vec{X: v + 1, Y: v + 2, Z: v + 3}
}

// measure poses the same objects three ways, in turns. None of them draws: the
// page turns the renderer off after its first picture.
func measure() error {
	world := scene.New()
	a := must(tactus.New(showing(app.Config{}, world)))
	var frame float64
	a.Time.OnFrame(timeplugin.Sync, func(timeplugin.Frame) {
		world.Begin()
		for i := range objects {
			position, rotation, scale := pose(i, frame)
			world.Put(scene.ID{Name: "box", N: i}, scene.Object{Position: position, Rotation: rotation, Scale: scale})
		}
	})
	must(0, a.Start(context.Background()))
	a.Time.Step(16)

	var meshes [objects]js.Value
	var handles [objects][3]js.Value
	for i := range meshes {
		meshes[i] = js.Global().Get("THREE").Get("Mesh").New()
		handles[i] = [3]js.Value{meshes[i].Get("position"), meshes[i].Get("rotation"), meshes[i].Get("scale")}
	}
	set := func(property js.Value, v scene.Vec) { property.Call("set", v.X, v.Y, v.Z) }
	ways := []way{
		{name: "Scene", frames: 60, pose: func() { a.Time.Step(16) }},
		{name: "Calls", frames: 2, pose: func() {
			for i, mesh := range meshes {
				position, rotation, scale := pose(i, frame)
				set(mesh.Get("position"), position)
				set(mesh.Get("rotation"), rotation)
				set(mesh.Get("scale"), scale)
			}
		}},
		{name: "Cached", frames: 4, pose: func() {
			for i, handle := range handles {
				position, rotation, scale := pose(i, frame)
				set(handle[0], position)
				set(handle[1], rotation)
				set(handle[2], scale)
			}
		}},
	}
	const warmUp, rounds = 4, 11
	for range warmUp + rounds {
		for i := range ways {
			ways[i].round(&frame)
		}
	}
	costs := map[string]any{}
	for _, w := range ways {
		micros, allocations := w.micros[warmUp:], w.allocations[warmUp:]
		slices.Sort(micros)
		costs[w.name] = map[string]any{"Micros": micros[rounds/2], "Allocations": slices.Max(allocations)}
	}
	probe.Set("costs", costs)
	probe.Set("lastX", float64(objects-1)+(frame-float64(ways[1].frames+ways[2].frames))/64)
	return nil
}

// way is one way to pose the objects, and what a frame cost in each round.
type way struct {
	name                string
	frames              int // to a round, so that each way's rounds take about as long
	pose                func()
	micros, allocations []float64
}

func (w *way) round(frame *float64) {
	// Lets the page run the finalizers of the last round's handles, and optimize the code.
	runtime.GC()
	time.Sleep(time.Millisecond)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range w.frames {
		*frame++
		w.pose()
	}
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	w.micros = append(w.micros, float64(took.Microseconds())/float64(w.frames))
	w.allocations = append(w.allocations, float64(after.Mallocs-before.Mallocs)/float64(w.frames))
}
