//go:build !linux

package timer

import "errors"

// HasPrecise says whether NewPrecise can work on this system.
const HasPrecise = false

// NewPrecise fails here: only Linux has a timerfd.
func NewPrecise(bool) (Waiter, error) { return nil, errors.New("this system has no timerfd") }
