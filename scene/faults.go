package scene

import (
	"errors"
	"fmt"
)

// maxFaults bounds the faults that a scene remembers and reports.
const maxFaults = 100

// fault is what makes two faults the same.
type fault struct{ subject, problem string }

type faults struct {
	known map[fault]bool
	fresh []error
}

// Faults returns the faults that are new since the last call, or nil. Each is
// returned once in the scene's life, however many pictures repeat it, and objects
// of one name count as one. Only the first 100 are reported. A host sends them to
// OnError. Owner only.
func (s *Scene) Faults() error {
	err := errors.Join(s.faults.fresh...)
	s.faults.fresh = nil
	return err
}

// isNew remembers a fault. It allocates nothing for a known one.
func (f *faults) isNew(subject, problem string) bool {
	key := fault{subject, problem}
	if f.known[key] || len(f.known) == maxFaults {
		return false
	}
	if f.known == nil {
		f.known = make(map[fault]bool)
	}
	f.known[key] = true
	return true
}

func (f *faults) tell(format string, args ...any) {
	f.fresh = append(f.fresh, fmt.Errorf("tactus: scene: "+format, args...))
}

// add reports a problem that needs no details, if it is new.
func (f *faults) add(problem string) {
	if f.isNew("", problem) {
		f.tell("%s", problem)
	}
}
