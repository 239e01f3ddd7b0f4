// Package hostkit holds the parts that every host needs beside the loop's driver, so
// that all hosts behave alike. The built-in hosts use it, and so can yours.
//
// A [Waker] turns the loop's wakes and deadlines into ticks, [HasQuit] says when to
// stop, and a [Visibility] pauses the app while its window is hidden. [Pulses],
// [Modifiers], [Paste] and [StickMoved] hold the rules for feeding input. A [HeldLog]
// keeps log entries off a terminal that is being drawn on.
package hostkit
