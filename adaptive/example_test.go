package adaptive_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus/adaptive"
)

func ExampleNewLadder() {
	fmt.Println(adaptive.NewLadder(240, 120, 60).Rungs())
	// Output: [120 80 60]
}

// A loop of your own gives the governor each interval, and paces itself by FPS.
func ExampleGovernor() {
	governor, err := adaptive.NewGovernor(120, adaptive.Config{Floor: 30})
	if err != nil {
		log.Fatal(err)
	}
	const work = 10 * time.Millisecond
	for now := time.Duration(0); now < time.Minute; {
		interval := max(work, time.Duration(float64(time.Second)/governor.FPS()))
		now += interval
		if decision, moved := governor.Observe(adaptive.Sample{At: now, Interval: interval, Work: work}); moved {
			fmt.Println(now, governor.FPS(), decision.Reason)
		}
	}
	// Output: 60ms 60 missed
}
