package seam

// App is the hooks of an app.Context.
type App struct {
	// Playback is shared by all plugins of the app.
	Playback *Playback
}

// Playback says which recording an app plays. The player sets it while the app is
// being built, so a plugin keeps the pointer and asks when the answer matters.
type Playback struct {
	Version int // of the recording's format; 0 in a live app
}

// Before reports whether the app plays a recording from before the given format
// version, and so must follow the rules that were in force then.
func (p *Playback) Before(version int) bool { return p.Version != 0 && p.Version < version }
