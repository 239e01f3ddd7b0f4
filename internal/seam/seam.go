// Package seam gives the built-in plugins the few hooks into each other that no
// user needs, such as those by which a recording is played. They stay out of the
// public API, and so are free to change.
package seam

// Door holds the hooks of the type that embeds it. Embedded through an unexported
// alias, it adds nothing to that type's API.
type Door[T any] struct{ hooks T }

func (d *Door[T]) open() *T { return &d.hooks }

// AppDoor is a Door[App]. For hooks that embed methods, the generic type would have every
// user's package compile a wrapper for each of them.
type AppDoor struct{ hooks App }

func (d *AppDoor) open() *App { return &d.hooks }

// LoopDoor is a Door[Loop], for the same reason as [AppDoor].
type LoopDoor struct{ hooks Loop }

func (d *LoopDoor) open() *Loop { return &d.hooks }

// Of returns the hooks of a value that embeds a [Door].
func Of[T any](holder interface{ open() *T }) *T { return holder.open() }

// Find is [Of] for a value that may have no such hooks. It then returns nil.
func Find[T any](value any) *T {
	if holder, ok := value.(interface{ open() *T }); ok {
		return holder.open()
	}
	return nil
}
