// Package roverweb is what the rover's two pages, flat and 3D, have in common.
package roverweb

import _ "embed"

// Style is the pages' style sheet.
//
//go:embed rover.css
var Style []byte
