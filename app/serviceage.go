//go:build !tactus_noservices

package app

import (
	"maps"
	"sync"

	"github.com/samber/do/v2"
)

// serviceID tells services apart: scopes may each have one of the same name.
type serviceID struct{ scopeID, name string }

// ages records the order in which services became ready.
type ages struct {
	mu    sync.Mutex
	built map[serviceID]int // from 1; 0 for a service that is only provided
	count int
	// do.InvokeAs tells its hook the name of the interface, and only then marks the
	// service as invoked. So the next hook looks in that scope for which one it was.
	unnamed *do.Scope
}

func (a *ages) noteProvided(scope *do.Scope, name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.built == nil {
		a.built = make(map[serviceID]int)
	}
	a.built[serviceID{scope.ID(), name}] = 0
}

func (a *ages) noteInvoked(scope *do.Scope, name string, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.catchUp()
	if err == nil && !a.number(serviceID{scope.ID(), name}) {
		a.unnamed = scope
	}
}

// number reports whether there is such a service, and gives it the next number if it has none.
func (a *ages) number(id serviceID) (provided bool) {
	n, provided := a.built[id]
	if provided && n == 0 {
		a.count++
		a.built[id] = a.count
	}
	return provided
}

func (a *ages) catchUp() {
	if a.unnamed == nil {
		return
	}
	for _, service := range a.unnamed.ListInvokedServices() {
		a.number(serviceID{service.ScopeID, service.Service})
	}
	a.unnamed = nil
}

func (a *ages) snapshot() map[serviceID]int {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.catchUp()
	return maps.Clone(a.built)
}
