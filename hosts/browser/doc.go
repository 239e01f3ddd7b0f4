// Package browser runs an app in a web page. Its API exists under GOOS=js
// GOARCH=wasm only.
//
// # Running
//
// [Run] is all that a main needs. It ticks the loop from requestAnimationFrame,
// so the loop learns the display's rate, and asks for no animation frame while
// the app is asleep or paused. Unless [Options.RunHidden] is set, a hidden page is
// paused for lifecycle.Background; its posts and signals still run.
//
// # Drawing
//
// [FindCanvas] gives a [Canvas], which Run keeps at one pixel for each of the
// device's. The page's CSS decides its size. [Canvas.Begin] returns its 2D
// context in the app's logical units, and [Canvas.Element] serves WebGL.
//
// # Input, sound and heat
//
// The keyboard, pasted text, pointers, the wheel and gamepads feed the input
// plugin. A bound key does not scroll the page, and a shortcut that the app has not
// bound is left to the browser. After the input plugin's SetTyping(true), a hidden
// text field raises a phone's keyboard and lets an input method compose.
//
// If the app has the cues plugin, its sounds play through WebAudio from the user's
// first gesture on. [Options.Pressure] reports the processor's load as heat. If
// the app has the anim plugin, its reduced motion follows prefers-reduced-motion.
//
// # The overlay
//
// The backquote key shows the real rate, the target and its reason, the frames'
// time by phase, and the game's diagnostics.
//
// # Goroutines
//
// The goroutine that calls Run owns the app. The page's callbacks only feed it,
// so a frame or a hook that blocks, as on a fetch, is no deadlock. From a
// js.FuncOf callback, call Run in a new goroutine, and reach the app with Post.
package browser
