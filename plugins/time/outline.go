package timeplugin

// This file describes the loop to the inspector, tactustest and the scopes' trees.

func (l calls) EachCallback(visit func(phase, name string)) {
	for p := range l.frames.phases {
		l.frames.phases[p].Each(func(name string, _ bool) { visit(Phase(p).String(), name) })
	}
}

func (l calls) Activity() (state string, canSleep bool) {
	switch d := l.mail.link.current(); {
	case l.IsPaused():
		state = "paused"
	case d != nil && d.planned == asleep:
		state = "asleep"
	case d != nil && d.planned.isIdle():
		state = "idle"
	default:
		state = "running"
	}
	return state, l.demand.whenIdle == asleep
}

func (calls) GivenName(options any) string { return givenName(options.([]Option)) }
