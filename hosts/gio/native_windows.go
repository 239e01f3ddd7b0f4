package gio

import (
	gioapp "gioui.org/app"
	"golang.org/x/sys/windows"
)

var isIconic = windows.NewLazySystemDLL("user32.dll").NewProc("IsIconic")

// native asks the window system what Gio does not pass on. Gio sends an event
// when the window is minimised or comes back, but does not say which.
type native struct{ window uintptr }

func (n *native) attach(view gioapp.ViewEvent, _ func()) (repeatsInPairs bool) {
	if win32, ok := view.(gioapp.Win32ViewEvent); ok {
		n.window = win32.HWND
	}
	return false
}

func (n *native) isMinimised() (minimised, known bool) {
	if n.window == 0 {
		return false, false
	}
	iconic, _, _ := isIconic.Call(n.window)
	return iconic != 0, true
}

func (*native) wait() {}
