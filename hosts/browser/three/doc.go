// Package three shows a scene.Scene in a web page, through three.js. Its API
// exists under GOOS=js GOARCH=wasm only.
//
// Add [Plugin] to an app that browser.Run drives, and give it a scene and a canvas
// in its [Config]. Late in each render phase it copies the scene to the page in
// one piece, and draws it at the loop's render scale.
//
// # The page
//
// The page supplies three.js, by an import map that names "three" and
// "three/addons/". It has two canvases in one place: this plugin's, and over it
// the one that browser.Run is given, which hears the pointer and shows the HUD.
// examples/rover3d/serve/index.html is a page to copy.
//
// # Models
//
// Start loads the scene's models through the assets plugin and waits for them.
// Each must be a glb file with its data and textures embedded. A bad one fails
// Start, with its path and the reason.
//
// # The GPU
//
// While the WebGL context is lost, a message takes the picture's place, and the
// app is paused for lifecycle.DeviceLost.
// Where the browser offers timer queries, the GPU's time goes to Loop.ReportGPU.
package three
