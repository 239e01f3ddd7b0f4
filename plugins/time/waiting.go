package timeplugin

import (
	"cmp"
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

// waiting lists for Why the posts and callbacks that wait for a frame.
func (l *Loop) waiting() (causes []Cause) {
	q := &l.mail.posts
	q.mu.Lock()
	posts := slices.Clone(q.incoming)
	q.mu.Unlock()
	for _, fn := range posts {
		causes = append(causes, Cause{Kind: "post", Name: guard.FuncName(fn)})
	}
	for p := range l.frames.phases {
		for _, name := range l.frames.phases[p].Waiting() {
			causes = append(causes, Cause{Kind: "callback", Name: name})
		}
	}
	// The first frame comes anyway, so the callbacks from before it are no cause of it.
	if newest := l.frames.why.newest; l.demand.added && l.frames.current.Number > 0 {
		causes = append(causes, Cause{Kind: "callback", Name: cmp.Or(newest.name, guard.FuncName(newest.fn))})
	}
	return causes
}

// waitingSignals lists the signals that are raised or have a deadline, but for those of
// the built-in plugins that have explained themselves.
func (l *Loop) waitingSignals(explained map[string]bool) (causes []Cause) {
	set := &l.mail.signals
	set.mu.Lock()
	signals := slices.Clone(set.pending)
	set.mu.Unlock()
	for _, e := range set.deadlines {
		if !e.signal.raised.Load() {
			signals = append(signals, e.signal)
		}
	}
	for _, s := range signals {
		if s.handler == nil || explained[builtInPluginOf(s.handler)] {
			continue
		}
		cause := Cause{Kind: "signal", Name: s.name}
		if !s.raised.Load() {
			cause.In = s.deadline - l.mail.now - l.ahead()
		}
		causes = append(causes, cause)
	}
	return causes
}
