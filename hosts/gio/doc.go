// Package gio runs an app in a desktop window, through Gio. It is a module of its
// own, because on Linux Gio needs cgo and system headers.
//
// [Run] is the whole host. It feeds keys, text, the pointer and the size to the
// input plugin, and asks Gio for frames only while the loop wants them, so a
// sleeping app costs nothing. Losing focus releases every key, and a hidden window
// is the pause reason lifecycle.Background.
//
// # Drawing
//
// Declare a [Canvas], name it in [Options], and call [Canvas.Begin] in the render
// phase. Gio also asks for pictures when the loop runs no frame, and then gets
// the last one again.
//
// Buttons, editors and lists go in [Options.Widgets], which is the function that a
// Gio program calls for each frame event.
//
// # Goroutines
//
// Some systems keep the main thread for their windows. So a program calls Run on
// another goroutine, which then exits the process, and gives its main goroutine
// to Gio's app.Main.
//
// Gio locks Run's goroutine to its thread again in each frame. Go ends the process
// if an iterator of iter.Pull is resumed under another lock than it was made
// under, so do not keep one from frame to frame.
package gio
