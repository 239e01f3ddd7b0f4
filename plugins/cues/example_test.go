package cues_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/cues"
)

func Example() {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{cues.Plugin}})
	if err != nil {
		log.Fatal(err)
	}
	sounds := app.Require(a, cues.Plugin)
	err = sounds.Define(context.Background(),
		cues.Sound{Name: "coin", Tone: cues.Tone{Frequency: 880, Sweep: 1760, Duration: 120 * time.Millisecond}},
		cues.Sound{Name: "engine", Tone: cues.Tone{Wave: cues.Noise, Frequency: 200, Duration: time.Second}},
	)
	if err != nil {
		log.Fatal(err)
	}
	sounds.OnCue(func(e cues.Event) { fmt.Println(e.Kind, e.Name) })

	sounds.Loop("engine")
	sounds.Play("coin")
	sounds.LoopWith("engine", cues.Volume(0.5).Pitch(1.2))
	sounds.PlayWith("coin", cues.Pan(-1))
	sounds.Stop("engine")
	// Output:
	// loop engine
	// play coin
	// remix engine
	// play coin
	// stop engine
}

func ExampleTone_Samples() {
	tone := cues.Tone{Wave: cues.Sawtooth, Frequency: 1000, Gain: 1, Duration: time.Millisecond}
	fmt.Println(tone.Samples(4000, true))
	// Output: [-1 -0.5 0 0.5]
}
