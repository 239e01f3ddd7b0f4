//go:build unix

package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

func notifyHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// holdOutput keeps what the process writes to its terminal until release. It
// works on the descriptors, so it covers every logger, and the runtime too.
func holdOutput() (release func() error) {
	held, err := os.CreateTemp("", "tactus-output-")
	if err != nil {
		return holdLog()
	}
	// The guardian reads from an offset of its own, which needs a second open.
	reader, err := os.Open(held.Name())
	_ = os.Remove(held.Name())
	var dismiss func()
	if err == nil {
		dismiss, err = startGuardian(reader)
	}
	if err != nil { // with no guardian, a crash's trace would vanish with the file
		_, _ = held.Close(), reader.Close()
		return holdLog()
	}

	originals := divert(held, unix.Stdout, unix.Stderr)
	return func() error {
		var errs []error
		for fd, original := range originals {
			errs = append(errs, unix.Dup2(int(original.Fd()), fd))
			// The first takes it all. A terminal that has closed cannot be helped.
			_, _ = io.Copy(original, reader)
			errs = append(errs, original.Close())
		}
		dismiss()
		return errors.Join(append(errs, held.Close(), reader.Close())...)
	}
}

// divert points those of the descriptors that are terminals at file, and returns
// what each was before.
func divert(file *os.File, fds ...int) (originals map[int]*os.File) {
	originals = make(map[int]*os.File)
	for _, fd := range fds {
		if !term.IsTerminal(fd) {
			continue
		}
		saved, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
		if err == nil {
			originals[fd] = os.NewFile(uintptr(saved), "terminal")
			_ = unix.Dup2(int(file.Fd()), fd) // at worst the output is not held
		}
	}
	return originals
}

// guardianScript notes the terminal's modes, says that it is ready, and waits for
// a line. If its input ends without one, the program has died.
const guardianScript = `
trap '' HUP INT QUIT TERM TTOU
modes=$(stty -g </dev/tty) || exit
echo
read -r dismissed && exit
exec >/dev/tty
stty "$modes" </dev/tty
printf %s "$1"
cat <&3
`

// resetSequence undoes what tcell turns on. A terminal ignores what it does not know.
const resetSequence = "\x1b[?2026l" + // synchronised output
	"\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l" + // mouse and focus reports
	"\x1b[?9001l\x1b[<u\x1b[>4;0m\x1b[?1l\x1b>" + // keyboard protocols and the keypad
	"\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l" // colours, wrapping, the cursor and the main screen

// startGuardian starts a process that restores the terminal and shows the held
// output, should this one die before dismiss.
func startGuardian(held *os.File) (dismiss func(), err error) {
	guardian := exec.Command("sh", "-c", guardianScript, "tactus-guardian", resetSequence)
	guardian.ExtraFiles = []*os.File{held}
	// A group of its own, so that it outlives a kill of this one's.
	guardian.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guardian.StdinPipe()
	if err != nil {
		return nil, err
	}
	ready, err := guardian.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := guardian.Start(); err != nil {
		return nil, err
	}
	dismiss = func() { // neither error matters: the guardian is gone either way
		_, _ = io.WriteString(lifeline, "\n")
		_ = guardian.Wait()
	}
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		dismiss()
		return nil, err
	}
	return dismiss, nil
}
