package timer

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tactus/tactus/internal/nanos"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = kernel32.NewProc("QueryPerformanceFrequency")
)

// Stopwatch measures short spans of real time. It reads the performance counter,
// because on Windows Go's monotonic clock moves in steps of up to 15.6 ms. It is
// safe from any goroutine.
type Stopwatch struct {
	start     time.Time
	count, hz int64 // hz is 0 in a synctest bubble, whose time the counter does not follow
}

// StartStopwatch returns a stopwatch at 0.
func StartStopwatch() Stopwatch {
	now := time.Now()
	if now == now.Round(0) { //nolint:staticcheck // Equal ignores the monotonic reading, which only real time carries
		return Stopwatch{start: now}
	}
	return Stopwatch{count: query(counter), hz: query(frequency)}
}

// Elapsed returns the time since Start. In a synctest bubble it is the bubble's.
func (s Stopwatch) Elapsed() time.Duration {
	if s.hz == 0 {
		return time.Since(s.start)
	}
	return nanos.OfCount(query(counter)-s.count, s.hz)
}

// query uses SyscallN because LazyProc.Call allocates. Neither query can fail.
func query(proc *windows.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}
