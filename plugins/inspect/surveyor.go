package inspect

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// However many pages ask, the owner rests between two surveys for minRest, or for
	// restFactor times as long as they take, which holds their cost to about 0.5%.
	minRest    = 200 * time.Millisecond
	restFactor = 200
	// A request waits this long for the owner, and then makes do with the last survey.
	patience = 100 * time.Millisecond
	// hangAfter is how long the owner may take to answer before the page says so.
	hangAfter = time.Second
)

// surveyor gets surveys from the owner to the requests. It asks by a signal, which
// runs no frame and is heard in a pause too. Its times are real ones.
type surveyor struct {
	signal *timeplugin.Signal

	mu      sync.Mutex
	latest  *survey
	took    time.Duration // the latest
	restEnd time.Time
	open    []string      // the outlines that the next survey is to have
	answer  chan struct{} // nil unless the owner has been asked; closed when it has answered
	askedAt time.Time
	hang    *hang // found since then
}

// ask returns the latest survey, and whether the owner should have brought a newer one by now.
func (s *surveyor) ask(ctx context.Context, open []string) (latest *survey, overdue bool) {
	if answer := s.request(open); answer != nil {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		select {
		case <-answer:
		case <-ctx.Done():
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest, s.answer != nil && time.Since(s.askedAt) >= hangAfter
}

func (s *surveyor) request(open []string) (answer chan struct{}) {
	s.mu.Lock()
	for _, name := range outlineNames {
		if slices.Contains(open, name) && !slices.Contains(s.open, name) {
			s.open = append(s.open, name)
		}
	}
	fresh := s.answer == nil && !time.Now().Before(s.restEnd)
	if fresh {
		s.answer, s.askedAt = make(chan struct{}), time.Now()
	}
	answer = s.answer
	s.mu.Unlock()
	if fresh {
		s.signal.Raise()
	}
	return answer
}

// run takes a survey, on the owner.
func (s *surveyor) run(take func(open []string) *survey) {
	s.mu.Lock()
	open := s.open
	s.open = nil
	s.mu.Unlock()

	var taken *survey
	start := time.Now()
	defer func() { // even if it panics, or the page would report a hang
		s.mu.Lock()
		defer s.mu.Unlock()
		if taken != nil {
			s.latest = taken
		}
		// The quicker of the last two counts, or one stall would freeze the page for long.
		took := time.Since(start)
		s.restEnd, s.took = time.Now().Add(max(minRest, restFactor*min(took, s.took))), took
		close(s.answer)
		s.answer, s.hang = nil, nil
	}()
	taken = take(open)
}

// endRest lets the next request have a survey at once, to show what an order did.
func (s *surveyor) endRest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restEnd = time.Time{}
}

// hang is where the owner is stuck.
type hang struct {
	Name            string // of the innermost zone, if names are recorded
	Function, Stack string
}

// findHang returns nil if the owner is in no code of the app's. It stops the process to
// read the stacks, so it does that once for each hang.
func (i *Inspector) findHang() *hang {
	owner, name := seam.Of(i.ctx).Owner, seam.Of(i.profiler).Running()
	if !owner.InTurn() && name == "" {
		return nil
	}
	s := &i.surveyor
	s.mu.Lock()
	found, answer := s.hang, s.answer
	s.mu.Unlock()
	if found != nil {
		return found
	}
	found = &hang{Name: name}
	found.Function, found.Stack = owner.Goroutine().Callback(hangAfter / 2)
	s.mu.Lock()
	defer s.mu.Unlock()
	if answer == nil || s.answer != answer { // it has answered meanwhile
		return nil
	}
	s.hang = found
	return found
}
