package seam

// Preferences lets a host pass on the user's settings without importing the plugins
// that follow them, and so without linking those into every program.
type Preferences struct {
	// SetReducedMotion is nil unless the app has the anim plugin. Owner only.
	SetReducedMotion func(bool)
}
