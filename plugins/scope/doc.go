// Package scope gives a part of an app a lifetime and a clock of its own: a
// screen, a dialog, a level, the world without its menus.
//
// Add [Plugin] to the app, or to your plugin's dependencies. app.Require gives the
// root [Scope], and [Scope.New] makes the rest.
//
// # Lifetime
//
// A scope owns all that it starts: children, frame callbacks, timers, animations,
// work off the loop, inboxes, input layers and its context. [Scope.Close] ends them
// all, so a screen keeps no list of removers. [Scope.Defer] takes anything else, such
// as a listener's remover. Stop closes the root. [States] opens and closes a scope
// for each screen or game mode.
//
// # Time
//
// The root follows game time, and a child follows its parent, times its own scale.
// A [RealTime] scope follows real time instead, and a [Manual] one moves
// only by [Scope.Advance], whatever the scales above them. [Scope.Pause] stops the
// clocks of a scope and of all below it. Their frame callbacks still run, with a
// Delta of 0, so that they draw.
//
// A scope with nothing pending costs nothing per frame. What it runs depends only
// on the frames, so a recording plays it back exactly.
package scope
