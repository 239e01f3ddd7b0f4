//go:build !linux || android

package thermal

import "errors"

// Android has a sysfs, but its readings would fight those that the shell pushes.
const hasSysfs = false

func readAttribute(string) (string, error) { return "", errors.ErrUnsupported }
