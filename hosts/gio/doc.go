// Package gio runs an app in a desktop window, through Gio. It is a module of its
// own, because on Linux Gio needs cgo and system headers.
//
// [Run] is the whole host. It feeds keys, the pointer and the size to the input
// plugin, and asks Gio for a frame at each of the loop's deadlines, so a sleeping
// app costs nothing. Losing focus releases every key, and a minimised window is
// the pause reason lifecycle.Background.
//
// # Drawing
//
// Declare a [Canvas], name it in [Options], and call [Canvas.Begin] in the render
// phase. Gio also asks for pictures when the loop runs no frame, and then gets
// the last one again.
//
// # The main goroutine
//
// Some systems keep the main thread for their windows. So a program calls Run on
// another goroutine, which then exits the process, and gives its main goroutine
// to Gio's app.Main.
package gio
