//go:build !linux

package timer

import "errors"

// NewPrecise fails here: only Linux has a timerfd.
func NewPrecise(bool) (Waiter, error) { return nil, errors.New("this system has no timerfd") }
