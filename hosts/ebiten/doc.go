// Package ebitenhost runs an app on Ebitengine. It is a module of its own, so that
// other programs do not depend on Ebitengine.
//
// [Run] is the host of a new game, whose render callbacks draw on a [Canvas].
// [RunGame] takes the place of ebiten.RunGame in a game that exists already, and
// [NewGame] makes the game for mobile.SetGame. Set the window's title and size with
// Ebitengine's own functions.
//
// All feed keys, text, the mouse, touches, gamepads and the screen's size to
// the input plugin, and play the cues plugin's sounds. Frames follow the
// display's refreshes, or the loop's deadlines where the swap does not wait for
// vsync. While the app sleeps or is paused, Ebitengine sleeps too. Losing the
// focus releases every key.
//
// # Goroutines
//
// Call Run or RunGame from the main goroutine, once in a process, as Ebitengine
// demands. Start and stop hooks run there. In between, the app's owner is the
// goroutine on which Ebitengine calls Update and Draw.
package ebitenhost
