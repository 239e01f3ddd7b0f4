package timeplugin

// EachCallback and Activity describe the loop to the inspector and to tactustest.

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
