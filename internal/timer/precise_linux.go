package timer

import (
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// HasPrecise says whether NewPrecise can work on this system.
const HasPrecise = true

// precise waits on a timerfd through Go's poller. Go's own timers wait in whole
// milliseconds on Linux; the timerfd ends that wait on time, with no locked thread.
type precise struct {
	file        *os.File
	conn        syscall.RawConn
	interrupted atomic.Bool
	lead        lead

	// The arguments and results of onReadable, which is bound once so that a
	// wait allocates nothing.
	poll   func(fd uintptr) bool
	wakeAt time.Time
	armed  bool
	spec   unix.ItimerSpec
}

// NewPrecise returns a waiter on a timerfd, for deadlines on the system clock.
// It wakes a little early, for the caller to spin the rest; with spin, early enough that it
// is hardly ever late.
func NewPrecise(spin bool) (Waiter, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("timerfd_create: %w", err)
	}
	p := &precise{file: os.NewFile(uintptr(fd), "timerfd"), lead: newLead(spin)}
	p.poll = p.onReadable
	if p.conn, err = p.file.SyscallConn(); err == nil {
		err = p.file.SetReadDeadline(time.Time{}) // fails if the poller refused the descriptor
	}
	if err != nil {
		p.Close()
		return nil, fmt.Errorf("polling a timerfd: %w", err)
	}
	return p, nil
}

func (p *precise) Wait(deadline time.Time) (near bool) {
	defer p.interrupted.Store(false)
	if deadline.IsZero() {
		p.sleep(time.Time{})
		return false
	}
	wakeAt := deadline.Add(-p.lead.get(time.Until(deadline)))
	if time.Until(wakeAt) > 0 {
		p.sleep(wakeAt)
		latency := time.Since(wakeAt)
		if latency < 0 {
			p.disarm()
			return false
		}
		p.lead.observe(latency)
	}
	return time.Until(deadline) > 0
}

func (p *precise) sleep(wakeAt time.Time) {
	p.wakeAt, p.armed = wakeAt, false
	// The deadline doubles as the way to interrupt, and as a fallback that is
	// right to the millisecond should arming fail. Interrupt sets its flag before
	// its deadline, and this reads the flag after its own, so either the flag is
	// seen or Interrupt's deadline comes last.
	_ = p.file.SetReadDeadline(wakeAt)
	if !p.interrupted.Load() {
		_ = p.conn.Read(p.poll) // a passed deadline is a wake like any other
	}
}

// onReadable is called once before the wait, and again each time it ends. The
// expiry is never read, because arming resets it.
func (p *precise) onReadable(fd uintptr) (done bool) {
	if p.wakeAt.IsZero() {
		return false
	}
	left := time.Until(p.wakeAt)
	if left > 0 && !p.armed {
		p.armed = true
		p.set(fd, left)
	}
	return left <= 0
}

func (p *precise) set(fd uintptr, after time.Duration) {
	p.spec.Value = unix.NsecToTimespec(int64(after))
	_ = unix.TimerfdSettime(int(fd), 0, &p.spec, nil) // see sleep
}

// disarm keeps an interrupted wait from waking a sleeping loop later.
func (p *precise) disarm() {
	if p.armed {
		_ = p.conn.Control(func(fd uintptr) { p.set(fd, 0) })
	}
}

func (p *precise) Interrupt() {
	if !p.interrupted.Swap(true) {
		_ = p.file.SetReadDeadline(time.Unix(1, 0)) // fails only after Close
	}
}

func (p *precise) Close() { _ = p.file.Close() }
