// Package scene is a retained 3D scene as plain data. A game's Render writes it,
// a host such as hosts/browser/three shows it, and a test asserts on it.
//
// # Pictures
//
// A picture is what one call of Render writes: [Scene.Begin], and then a
// [Scene.Put] for every object. An object that is put again under the same [ID] is
// kept, and one that is not is removed. So Render stays a function of the state,
// with nothing to create or free. The camera, the lights and the sky stay until
// they are set again.
//
// # Space
//
// As in glTF, Y is up and the axes are right-handed: with X to the right, Z
// points at the viewer. The unit of length is the game's to choose.
//
// # Faults
//
// What cannot be shown, such as an object at NaN, is skipped, and the rest of the
// picture is unharmed. [Scene.Faults] reports each such fault once.
package scene
