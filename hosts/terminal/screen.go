package terminal

import (
	"errors"
	"fmt"
	"os"

	"github.com/gdamore/tcell/v2"
)

// screen is a terminal that has been taken over.
type screen struct {
	tcell.Screen

	releaseOutput func() error
}

// openScreen takes over the given screen, or else the process's terminal.
func openScreen(given tcell.Screen) (*screen, error) {
	s := &screen{Screen: given, releaseOutput: func() error { return nil }}
	if given == nil {
		var err error
		if s.Screen, err = tcell.NewScreen(); err != nil {
			return nil, fmt.Errorf("tactus: no usable terminal: TERM is %q: %w; run the program in a terminal, with TERM naming its kind", os.Getenv("TERM"), err)
		}
		s.releaseOutput = holdOutput()
	}
	tolerateBadBytes()
	if err := s.Init(); err != nil {
		return nil, errors.Join(fmt.Errorf("tactus: no usable terminal: %w; run the program in one, as with ssh -t or docker run -it", err), s.releaseOutput())
	}
	s.EnableMouse()
	s.EnableFocus()
	s.EnablePaste()
	return s, nil
}

func (s *screen) close() error {
	// Fini alone would first stop PollEvent, and then wait for a goroutine that
	// may be stuck on the full queue which nobody polls.
	err := s.Suspend()
	s.Fini()
	if err = errors.Join(err, s.releaseOutput()); err != nil {
		return fmt.Errorf("tactus: giving the terminal back: %w", err)
	}
	return nil
}
