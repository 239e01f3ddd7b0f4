package scene_test

import (
	"fmt"
	"image/color"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/scene"
)

type State struct {
	Ship  scene.Vec
	Mines []scene.Vec
}

func render(s State, _ game.View, world *scene.Scene) {
	world.Begin()
	world.SetCamera(scene.Camera{Position: s.Ship.Add(scene.Vec{Y: 3, Z: 8}), LookAt: s.Ship})
	world.Put(scene.ID{Name: "ship"}, scene.Object{Model: "ship.glb", Position: s.Ship})
	for i, at := range s.Mines {
		world.Put(scene.ID{Name: "mine", N: i}, scene.Object{Shape: scene.Sphere, Position: at, Color: color.NRGBA{R: 255, A: 255}})
	}
}

func Example() {
	world := scene.New("ship.glb")
	render(State{Mines: []scene.Vec{{X: 2}, {X: 4}}}, game.View{}, world)
	render(State{Ship: scene.Vec{Z: -1}, Mines: []scene.Vec{{X: 2}}}, game.View{}, world)

	ship, _ := world.Get(scene.ID{Name: "ship"})
	_, kept := world.Get(scene.ID{Name: "mine", N: 1})
	fmt.Println(world.Len(), ship.Position, kept, world.Faults())
	// Output: 2 {0 0 -1} false <nil>
}
