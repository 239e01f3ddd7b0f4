//go:build !js

package tactus

import (
	"os"
	"os/signal"
	"syscall"
)

// catchSignals calls first at the first SIGINT or SIGTERM, and ends the process at
// the second, with the exit code that a shell would report for it.
func catchSignals(first func()) (stop func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		first()
		if second, ok := (<-signals).(syscall.Signal); ok {
			os.Exit(128 + int(second))
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
