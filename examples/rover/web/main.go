//go:build js && wasm

// Command web is the rover as WebAssembly. To play it, run ../serve.
package main

import (
	"log"

	"github.com/tactus/tactus/examples/internal/canvas2d"
	"github.com/tactus/tactus/examples/internal/roverweb"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/browser"
)

func main() {
	canvas, err := browser.FindCanvas("canvas")
	if err != nil {
		log.Fatal(err)
	}
	roverweb.Main(rover.Config(canvas2d.New(canvas)), canvas)
}
