package seam

import "sync/atomic"

// Preferences lets a host pass on the user's settings without importing the plugins
// that follow them, and so without linking those into every program.
type Preferences struct {
	// SetReducedMotion is nil unless the app has the anim plugin. Owner only.
	SetReducedMotion func(bool)
	// MayReduceMotion is asked before the setting changes, so that a recording holds the
	// change and its viewer's own setting is ignored. It is nil without the replay plugin.
	MayReduceMotion func(on bool) bool
	// RunHidden is set while a plugin needs frames even if the window is hidden.
	RunHidden atomic.Bool
}
