package anim

import (
	"path"
	"runtime"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Named gives a track that is passed to Play a name, which the loop's Why and the profiler
// show. Without it, a playback has the name of the function that played it, and a call or
// a setter has its own. Safe from any goroutine.
func Named(name string, track Track) Track {
	mustBeTracks("Named", track)
	return Track{func(p *Playback) runner {
		if p.name.given == "" {
			p.name.given = name
		}
		return track.build(p)
	}, track.shape}
}

// name is looked up only when it is needed, since most never are.
type name struct {
	given, found string
	caller       [1]uintptr
}

// callerName names the function that called the one that calls it.
func callerName() (n name) {
	runtime.Callers(3, n.caller[:])
	return n
}

func (n *name) String() string {
	if n.given != "" {
		return n.given
	}
	if n.found == "" {
		frame, _ := runtime.CallersFrames([]uintptr{n.caller[0]}).Next()
		n.found = path.Base(frame.Function)
	}
	return n.found
}

// names lists the playbacks for their scope's Tree.
func (g *group) names() (names []string) {
	for _, p := range g.playing {
		if !p.Done() {
			names = append(names, p.name.String())
		}
	}
	return names
}

// why lists the playbacks that need frames now. One that waits has a timer of its name.
func (a *Animator) why() (causes []timeplugin.Cause) {
	for s, g := range a.groups {
		for _, p := range g.playing {
			if !p.Done() && !s.IsPaused() && (p.polling || p.wait() == 0) {
				causes = append(causes, timeplugin.Cause{Kind: "animation", Name: p.name.String()})
			}
		}
	}
	return causes
}
