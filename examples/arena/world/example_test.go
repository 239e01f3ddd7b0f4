package world_test

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/examples/arena/world"
)

func Example() {
	w := world.New(world.Config{Width: 800, Height: 600, Gravity: 260, CellSize: 100, Sight: 300}, 1)
	player := w.AddPlayer()
	for range 10 * 60 {
		w.Step(time.Second / 60)
	}
	fmt.Printf("on the floor at y = %.0f, and sees %d body\n", player.Pos.Y, len(w.SeenBy(player)))
	// Output: on the floor at y = 578, and sees 1 body
}
