package netplay_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
)

type Rope struct{ At int }

var Alone = game.Define("tug", game.Game[Rope, any]{
	Initialize: func(_ context.Context, setup game.Setup) (Rope, error) {
		setup.Input.Bind("pull", input.Space, input.GamepadSouth)
		return Rope{}, nil
	},
	Update: func(r Rope, f game.Frame) Rope {
		if f.Pressed("pull") {
			r.At--
		}
		return r
	},
})

var Tug = game.Define("tug", game.Game[Rope, any]{
	Hz: 60, Players: 2,
	Initialize: func(_ context.Context, setup game.Setup) (Rope, error) {
		setup.Input.Bind("pull", input.Space, input.Enter, input.GamepadSouth)
		setup.GiveKeys(1, input.Enter)
		return Rope{}, nil
	},
	Update: func(r Rope, f game.Frame) Rope {
		for n, towards := range []int{-1, +1} {
			if f.Player(n).Pressed("pull") {
				r.At += towards
			}
		}
		return r
	},
})

var Online = netplay.For(Tug)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two machines play over a bad network, in simulated time.
func Example() {
	network := netplay.NewNetwork(1, netplay.Link{Latency: 60 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.1, Burst: 3})
	var apps [2]*tactus.App
	for me := range apps {
		a, err := tactus.New(tactus.Config{Plugins: []app.Plugin{Online}})
		must(err)
		must(a.Start(context.Background()))
		match := app.Require(a, Online)
		network.Listen(me, match.Receive)
		must(match.Begin(me, 42, network.Sender(me)))
		apps[me] = a
	}
	for frame := range 120 {
		if frame == 60 {
			apps[1].Input.KeyDown(input.Space)
		}
		network.Advance(time.Second / 60)
		for _, a := range apps {
			a.Time.StepDuration(time.Second / 60)
		}
	}
	for _, a := range apps {
		fmt.Println(app.Require(a, Tug).State())
		must(a.Stop(context.Background()))
	}
	// Output:
	// {1}
	// {1}
}

func ExampleOverUDP() {
	me, players := 0, []string{"127.0.0.1:7000", "127.0.0.1:7001"} // me is 1 for the second player
	tactus.Main(tactus.Config{
		Plugins:  []app.Plugin{Online},
		Settings: []app.Setting{Online.Configure(netplay.OverUDP(me, 42, players...))},
	}, func(ctx context.Context, a *tactus.App) error {
		return a.Run(ctx) // or a host's Run
	})
}
