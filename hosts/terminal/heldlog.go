package terminal

import (
	"log"

	"github.com/tactus/tactus/hosts/hostkit"
)

// holdLog holds the standard logger's output, and with it that of slog's default
// logger. It is for where descriptors cannot be held.
func holdLog() (release func() error) {
	out, held := log.Writer(), new(hostkit.HeldLog)
	held.Hold()
	log.SetOutput(held.Writer(out))
	return func() error {
		log.SetOutput(out)
		return held.Release()
	}
}
