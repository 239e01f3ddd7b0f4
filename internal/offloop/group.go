// Package offloop tracks goroutines that run beside the loop, so that Stop can
// wait for them and name those that hang.
package offloop

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Group is a set of named goroutines. The zero value is ready, and every
// method is safe from any goroutine.
type Group struct {
	mu      sync.Mutex
	running map[string]int
	empty   chan struct{} // made by Wait, closed by the last goroutine
}

// Go runs fn on a new goroutine. fn guards its own panics.
func (g *Group) Go(name string, fn func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.running == nil {
		g.running = make(map[string]int)
	}
	g.running[name]++
	go func() {
		defer g.leave(name)
		fn()
	}()
}

func (g *Group) leave(name string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.running[name]--; g.running[name] == 0 {
		delete(g.running, name)
	}
	if len(g.running) == 0 && g.empty != nil {
		close(g.empty)
		g.empty = nil
	}
}

// Wait returns nil once no goroutine is left, or an error that names those
// still running when Await gives up.
func (g *Group) Wait(ctx context.Context) error {
	g.mu.Lock()
	if len(g.running) == 0 {
		g.mu.Unlock()
		return nil
	}
	if g.empty == nil {
		g.empty = make(chan struct{})
	}
	empty := g.empty
	g.mu.Unlock()

	if Await(ctx, empty) {
		return nil
	}
	return g.Unfinished(ctx)
}

// Unfinished returns an error that names the goroutines that have outlasted ctx,
// or nil if none is left.
func (g *Group) Unfinished(ctx context.Context) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.running) == 0 {
		return nil
	}
	return fmt.Errorf("%q still running off the loop; such code must return when its context ends: %w",
		slices.Sorted(maps.Keys(g.running)), ctx.Err())
}
