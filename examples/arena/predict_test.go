package main

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/arena/client"
	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
)

// distant is a page whose messages take six frames, or 100 ms, each way.
type distant struct {
	*stepped
	seat     *seat
	game     *client.Game
	frame    int
	inFlight map[int][]func() // by the frame in which they arrive
	controls protocol.Input
	sent     int
	picture  client.Picture
}

func startDistant(t *testing.T, yaml string, inputRate int) *distant {
	t.Helper()
	d := &distant{stepped: startStepped(t, yaml), inFlight: map[int][]func(){}}
	d.seat = d.stepped.seat("ada", "")
	d.seat.inputRate = inputRate
	d.arena.rooms[0].world = world.New(d.arena.cfg.World, 1)
	d.Frames(1)
	d.game = client.New(received[protocol.Welcome](t, d.seat, "welcome"),
		func() protocol.Input { return d.controls },
		func(in protocol.Input) {
			d.sent++
			d.later(func() { d.seat.inputs.add(in) })
		})
	for range 60 {
		d.run()
	}
	return d
}

func (d *distant) later(fn func()) { d.inFlight[d.frame+6] = append(d.inFlight[d.frame+6], fn) }

func (d *distant) now() time.Duration { return time.Duration(d.frame) * time.Second / stepHz }

// run runs a frame of the server and of the page, and returns where the ship is drawn.
func (d *distant) run() world.Vec {
	d.frame++
	for _, arrive := range d.inFlight[d.frame] {
		arrive()
	}
	d.Frames(1)
	for len(d.seat.outbox) > 0 {
		if message := <-d.seat.outbox; bytes.Contains(message, []byte(`"snapshot"`)) {
			d.later(func() { d.game.Receive(d.now(), decode[protocol.Snapshot](d.t, message)) })
		}
	}
	var ok bool
	if d.picture, ok = d.game.Frame(d.now()); !ok {
		return world.Vec{}
	}
	me := d.picture.Bodies[len(d.picture.Bodies)-1]
	return world.Vec{X: me.X, Y: me.Y}
}

func distance(a, b world.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func TestTheShipAnswersWithinTwoFrames(t *testing.T) {
	for _, controls := range []protocol.Input{{X: 1}, {Dash: true}} {
		d := startDistant(t, "arena: {world: {gravity: 0, bumpers: 0}}", 60)
		rest := d.run()
		d.controls = controls
		d.run()
		assert.Greater(t, distance(rest, d.run()), 0.2, "%+v", controls)
	}
}

func TestThePageShowsWhereTheServerWillPutTheShip(t *testing.T) {
	for _, inputRate := range []int{60, 5} {
		t.Run(fmt.Sprint(inputRate, " messages a second"), func(t *testing.T) {
			d, random := startDistant(t, "", inputRate), rand.New(rand.NewPCG(1, 2))
			var drawn, actual []world.Vec
			const seconds = 7 // before the first gust
			d.sent = 0
			for range seconds * stepHz {
				d.controls = protocol.Input{X: random.Float64(), Y: -random.Float64(), Dash: random.IntN(20) == 0}
				drawn, actual = append(drawn, d.run()), append(actual, d.seat.body.Pos)
			}
			assert.LessOrEqual(t, d.sent, seconds*inputRate)

			const lead = 7 // the way to the server, and the margin
			for i := range len(drawn) - lead - 1 {
				from, to := actual[i+lead-1], actual[i+lead+1]
				require.Less(t, distance(drawn[i], from)+distance(drawn[i], to), distance(from, actual[i+lead])+distance(actual[i+lead], to)+2, "frame %d", i)
			}
		})
	}
}

func TestAShoveThatThePageCouldNotForeseeDoesNotSnap(t *testing.T) {
	d := startDistant(t, "arena: {world: {gravity: 0, bumpers: 0}}", 60)
	d.seat.body.Velocity.X = math.Copysign(600, 1200-d.seat.body.Pos.X)
	at := d.run()
	for range 300 {
		next := d.run()
		require.Less(t, distance(at, next), world.Player.Radius())
		at = next
	}
	assert.Less(t, distance(at, d.seat.body.Pos), 1.0)
}

func TestAnOrbGoesWhenTheShipIsSeenToTouchIt(t *testing.T) {
	d := startDistant(t, "arena: {world: {gravity: 0, bumpers: 0, orbs: 500}}", 60)
	d.controls.X = math.Copysign(1, 1200-d.seat.body.Pos.X)
	var touched []int
	for range 120 {
		before := slices.Clone(d.picture.Bodies)
		at := d.run()
		for _, b := range before {
			if b.Kind == world.Orb && distance(at, world.Vec{X: b.X, Y: b.Y}) < 25 {
				touched = append(touched, b.ID)
			}
		}
		for _, b := range d.picture.Bodies {
			require.NotContains(t, touched, b.ID)
		}
	}
	assert.NotEmpty(t, touched)
}
