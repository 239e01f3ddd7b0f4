//go:build js && wasm

package browser

import (
	"errors"

	"github.com/tactus/tactus/internal/inbox"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// maxErrands bounds the errands that wait for a tick.
const maxErrands = 65536

// errands carries work from the page's callbacks to the owner. Unlike a post, an
// errand cannot be crowded out by the app's own, and runs no frame.
type errands struct {
	waiting inbox.Latest[func() error]
	signal  *timeplugin.Signal
}

func newErrands(loop *timeplugin.Loop) *errands {
	e := new(errands)
	e.waiting.Limit = maxErrands
	e.signal = loop.NewSignal("browser", e.run)
	return e
}

// send has the owner run errand, whose error goes to OnError.
func (e *errands) send(errand func() error) {
	e.waiting.Put(errand)
	e.signal.Raise()
}

func (e *errands) run() {
	errands, err := e.waiting.Take()
	for _, errand := range errands {
		err = errors.Join(err, errand())
	}
	if err != nil {
		panic(err) // a host is no plugin, so this is its one way to OnError
	}
}
