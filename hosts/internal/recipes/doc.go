// Package recipes holds, as tests, the code that docs/own-loop.md shows.
package recipes
