//go:build !android

package thermal

import (
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"
)

const hasSysfs = true

// readAttribute reads a sysfs file with one raw read. os.ReadFile would hang on
// a driver that answers EAGAIN, waiting for a readiness that never comes.
func readAttribute(path string) (string, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	var text [128]byte
	n, err := unix.Read(fd, text[:])
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return strings.TrimSpace(string(text[:n])), nil
}
