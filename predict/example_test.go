package predict_test

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/predict"
)

func mix(from, to, t float64) float64 { return from + (to-from)*t }

func ExamplePredictor() {
	walker := predict.Predictor[float64, float64]{
		Hz:   10,
		Step: func(x, speed float64) float64 { return x + speed },
		Mix:  mix,
	}
	// The client's greeting, sent at its time 0, reached the server at step 100.
	walker.Heard(0, 100)
	walker.Correct(100, 0)
	walker.Advance(0, func(uint64) float64 { return 0 })

	// The player walks at once, with no word from the server.
	x, _ := walker.Advance(150*time.Millisecond, func(step uint64) float64 {
		fmt.Println("send the input for step", step)
		return 1
	})
	fmt.Println("draw at", x)
	// Output:
	// send the input for step 103
	// send the input for step 104
	// draw at 1.5
}

func ExampleBuffer() {
	rival := predict.Buffer[float64]{Hz: 60, Mix: mix}
	rival.Add(0, 0, 100)
	rival.Add(50*time.Millisecond, 3, 130)

	x, _ := rival.At(75 * time.Millisecond)
	fmt.Printf("draw at %.0f\n", x)
	// Output: draw at 110
}
