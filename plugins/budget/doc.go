// Package budget runs long work on the loop, in the time that frames leave over. Use
// it for work that needs the app's state, such as filtering a list or laying out
// text, or where there is only one thread, as in a browser.
//
// Add [Plugin] to the app, or to your plugin's dependencies, and get the [Budget]
// from app.Require. Write the work as a function that does a small piece, of 10 µs
// to 1 ms, and says whether it is done. [Budget.Add] calls it until it is.
//
// # When calls run
//
// Calls run at the end of the render phase, at Order(math.MaxInt), so give an overlay
// a lower order. They stop when the next, at the cost that its item has shown, would
// not end Config.Margin before the next frame is due. Under a host that shows the
// frame only after Tick returns, they take at most Config.MaxBeforePresent. Where
// the host calls [Budget.Offer], as the Bubble Tea host does, they run between frames
// instead. Under Step, the frame is as long as the step's delta.
//
// The highest [Priority] goes first, and the items of one priority take turns.
// Nothing starves: with no time left, Urgent still gets a call in each frame, Normal
// one every 100 ms, and Background one every second. An item whose calls are too
// long for the frame gets only those, and does not hold up the rest.
//
// Pending work keeps the loop at its full rate, and one more frame follows the last
// call, to draw its result. None runs in a pause. Its time is charged, so the adaptive
// rate ignores it, and a profile shows it as "budget". How much fits in a frame
// depends on the machine, so a recording holds each call.
//
// # Failures and Stop
//
// An item that panics is reported to OnError and dropped. So is one that is added
// while Config.MaxItems are pending. Stop drops the rest, and logs how many.
package budget
