//go:build !windows && !(((linux && !android) || freebsd || openbsd) && !nox11)

package gio

import gioapp "gioui.org/app"

// native knows no more than Gio here.
type native struct{}

func (*native) attach(gioapp.ViewEvent, *feeder, func()) {}

func (*native) isMinimised() (minimised, known bool) { return false, false }

func (*native) wait() {}
