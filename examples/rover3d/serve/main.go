// Command serve builds the 3D rover as WebAssembly, and serves it until
// interrupted. It needs the go command, and npm to install three.js.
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
		Name:    "the 3D rover",
		Page:    page,
		Package: "github.com/tactus/tactus/examples/rover3d/web",
		Wasm:    "/rover3d.wasm",
		Files:   roverweb.Files(),
		Extra:   installThree,
	})
}
