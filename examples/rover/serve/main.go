// Command serve builds the rover as WebAssembly, and serves it until interrupted.
// It needs the go command.
package main

import (
	_ "embed"

	"github.com/tactus/tactus/examples/internal/devserver"
	"github.com/tactus/tactus/examples/internal/roverweb"
)

//go:embed index.html
var page []byte

func main() {
	devserver.Main(devserver.Site{
		Name:    "the rover",
		Page:    page,
		Package: "github.com/tactus/tactus/examples/rover/web",
		Wasm:    "/rover.wasm",
		Files:   roverweb.Files(),
	})
}
