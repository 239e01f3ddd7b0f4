//go:build unix

// Command bench measures the host beside plain Ebitengine, in under two minutes.
// It needs a display without vsync, since it emulates its own.
//
//	xvfb-run -a go -C hosts/ebiten run ./bench
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"
)

func main() {
	runs := flag.Int("runs", 8, "how often to count steps")
	span := flag.Duration("span", 8*time.Second, "how long each run is measured, after its warm-up")
	only := flag.String("only", "", "run one `PROGRAM` and print its raw figures: steps, still or plain")
	flag.Parse()
	log.SetFlags(0)

	var err error
	switch program := programs[*only]; {
	case program != nil:
		err = program(*span)
	case *only == "":
		err = compare(*runs, *span)
	default:
		err = fmt.Errorf("-only is %q; it must be steps, still or plain", *only)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// warmUp is left out of every figure. The window opens in it, and the refresh
// rate is learned.
const warmUp = 2500 * time.Millisecond

var programs = map[string]func(span time.Duration) error{"steps": countSteps, "still": stillWithHost, "plain": stillPlain}

func compare(runs int, span time.Duration) error {
	fmt.Println("Frames without exactly one 60 Hz step, on an emulated 60 Hz swap")
	fmt.Println("run  frames  tactus  Ebitengine")
	noMore := 0
	for run := 1; run <= runs; run++ {
		var frames, ours, theirs int
		if err := inChild("steps", span, &frames, &ours, &theirs); err != nil {
			return err
		}
		fmt.Printf("%3d  %6d  %6d  %10d\n", run, frames, ours, theirs)
		if ours <= theirs {
			noMore++
		}
	}
	fmt.Printf("no more than Ebitengine's own loop in %d of %d runs\n\n", noMore, runs)

	var ours, theirs float64
	if err := inChild("still", span, &ours); err != nil {
		return err
	}
	if err := inChild("plain", span, &theirs); err != nil {
		return err
	}
	fmt.Printf("CPU on a still screen: tactus %.4f%%, plain Ebitengine %.2f%%: %.0fx less\n", 100*ours, 100*theirs, theirs/ours)
	return nil
}

// inChild runs a program and scans its figures. Ebitengine runs once in a process.
func inChild(program string, span time.Duration, figures ...any) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.Command(self, "-only", program, "-span", span.String())
	child.Stderr = os.Stderr
	output, err := child.Output()
	if err == nil {
		_, err = fmt.Fscan(strings.NewReader(string(output)), figures...)
	}
	if err != nil {
		return fmt.Errorf("measuring %s: %w", program, err)
	}
	return nil
}
