package client

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
)

// Picture is what the page draws in one frame.
type Picture struct {
	// Bodies ends with the player's own ship.
	Bodies []Body  `json:"bodies"`
	Wind   float64 `json:"wind"`
	// Charge is how ready the dash is, from 0 to 1.
	Charge float64 `json:"charge"`
}

// Body is one round thing in a picture.
type Body struct {
	ID      int        `json:"id"`
	Kind    world.Kind `json:"kind"`
	X       float64    `json:"x"`
	Y       float64    `json:"y"`
	Radius  float64    `json:"radius"`
	Dashing bool       `json:"dashing"`
}

func (b Body) pos() world.Vec { return world.Vec{X: b.X, Y: b.Y} }

func byID(a, b Body) int { return cmp.Compare(a.ID, b.ID) }

// scene is the bodies of one snapshot, in the order of their IDs.
type scene struct {
	step   int
	bodies []Body
}

func sceneOf(shot protocol.Snapshot) scene {
	bodies := make([]Body, len(shot.Bodies))
	for i, row := range shot.Bodies {
		bodies[i] = Body{row[0], world.Kind(row[1]), float64(row[2]), float64(row[3]), float64(row[4]), row[5] == 1}
	}
	slices.SortFunc(bodies, byID)
	return scene{shot.Step, bodies}
}

func (s scene) appendBumpers(places []world.Vec) []world.Vec {
	for _, b := range s.bodies {
		if b.Kind == world.Bumper {
			places = append(places, b.pos())
		}
	}
	return places
}

func (g *Game) mixScenes(from, to scene, t float64) scene {
	g.blended = g.blended[:0]
	for _, b := range to.bodies {
		if i, found := slices.BinarySearchFunc(from.bodies, b, byID); found {
			at := from.bodies[i].pos().Towards(b.pos(), t)
			b.X, b.Y = at.X, at.Y
		}
		g.blended = append(g.blended, b)
	}
	return scene{to.step, g.blended}
}

// compose puts the ship, which is in the near future, among the others, which are in
// the near past. An orb that the ship touches is hidden until the others reach that
// moment: by then the server has taken the orb away, or else it comes back.
func (g *Game) compose(ship world.Motion, others scene) Picture {
	const spareSteps = 6
	maps.DeleteFunc(g.taken, func(_, step int) bool { return others.step > step+spareSteps })
	me := Body{g.you, world.Player, ship.Pos.X, ship.Pos.Y, world.Player.Radius(), ship.IsDashing()}
	g.pictured = g.pictured[:0]
	for _, b := range others.bodies {
		if b.Kind == world.Orb && math.Hypot(b.X-me.X, b.Y-me.Y) < b.Radius+me.Radius {
			g.taken[b.ID] = g.step
		}
		if _, taken := g.taken[b.ID]; !taken && b.ID != g.you {
			g.pictured = append(g.pictured, b)
		}
	}
	g.pictured = append(g.pictured, me)
	return Picture{g.pictured, g.wind, 1 - ship.Cooldown.Seconds()/world.DashCooldown.Seconds()}
}
