// Package roverweb is what the rover's two pages, flat and 3D, have in common.
package roverweb

import _ "embed"

var (
	//go:embed rover.css
	style []byte
	//go:embed rover.js
	script []byte
)

// Files returns what both pages load, by path.
func Files() map[string][]byte { return map[string][]byte{"/rover.css": style, "/rover.js": script} }
