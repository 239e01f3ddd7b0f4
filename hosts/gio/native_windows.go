package gio

import (
	gioapp "gioui.org/app"
	"golang.org/x/sys/windows"
)

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	isIconic         = user32.NewProc("IsIconic")
	getAsyncKeyState = user32.NewProc("GetAsyncKeyState")
)

// native asks the window system what Gio does not pass on. Gio sends an event
// when the window is minimised or comes back, but does not say which.
type native struct{ window uintptr }

func (n *native) attach(view gioapp.ViewEvent, f *feeder, _ func()) {
	if win32, ok := view.(gioapp.Win32ViewEvent); ok {
		n.window = win32.HWND
	}
	f.keyboard.isRightAltDown = isRightAltDown
}

func isRightAltDown() bool {
	const rightAlt, down = 0xa5, 0x8000
	state, _, _ := getAsyncKeyState.Call(rightAlt)
	return state&down != 0
}

func (n *native) isMinimised() (minimised, known bool) {
	if n.window == 0 {
		return false, false
	}
	iconic, _, _ := isIconic.Call(n.window)
	return iconic != 0, true
}

func (*native) wait() {}
