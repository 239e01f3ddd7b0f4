// Package stacks finds out which callback another goroutine is stuck in. It reads
// that from the goroutine's stack, so calling a callback has nothing to record.
package stacks

import (
	"bytes"
	"runtime"
	"strings"
	"sync"
	"time"
	"weak"
)

const (
	maxDump  = 256 << 20
	maxShown = 64 << 10
)

// Goroutine identifies a goroutine. The zero value is none.
type Goroutine struct {
	header [32]byte // the start of its stack trace: "goroutine 7 [running]:"
}

// SetCurrent makes g the calling goroutine. It takes microseconds.
func (g *Goroutine) SetCurrent() { runtime.Stack(g.header[:], false) }

// Is reports whether g and other are one goroutine.
func (g Goroutine) Is(other Goroutine) bool { return g.id() == other.id() }

func (g Goroutine) id() string { return idOf(string(bytes.TrimRight(g.header[:], "\x00"))) }

// Callback returns the function that tactus called on g and that is still running,
// with g's stack, as of at most maxAge ago. If g is in no callback, the name is
// "unknown" and the stack shows every goroutine that is in tactus's code.
func (g Goroutine) Callback(maxAge time.Duration) (name, stack string) {
	id := g.id()
	shared.Lock()
	defer shared.Unlock()
	d := shared.dump.Value()
	if d == nil || time.Since(d.at).Abs() > maxAge || callbackIn(d.stacks[id]) == "" {
		d = takeDump()
		shared.dump = weak.Make(d)
	}
	if name := callbackIn(d.stacks[id]); name != "" {
		return name, strings.Clone(d.stacks[id])
	}
	return "unknown", d.inTactus()
}

// shared is the latest dump. Taking one stops the whole process, so a thousand
// apps that hang on one lock must not take one each.
var shared struct {
	sync.Mutex
	dump weak.Pointer[dump]
}

type dump struct {
	at     time.Time
	stacks map[string]string // by goroutine id
}

func takeDump() *dump {
	var text []byte
	for size := min(runtime.NumGoroutine()*4096, maxDump); text == nil; size *= 2 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, true); n < size || size >= maxDump {
			text = buffer[:n]
		}
	}
	d := &dump{at: time.Now(), stacks: make(map[string]string)}
	for stack := range strings.SplitSeq(string(text), "\n\n") {
		d.stacks[idOf(stack)] = stack
	}
	return d
}

func idOf(stack string) string {
	id, _, _ := strings.Cut(strings.TrimPrefix(stack, "goroutine "), " ")
	return id
}

func (d *dump) inTactus() string {
	var all []byte
	for _, stack := range d.stacks {
		if len(all) < maxShown && strings.Contains(stack, module) {
			all = append(append(all, stack...), "\n\n"...)
		}
	}
	return string(all)
}

const module = "github.com/tactus/tactus"

// callbackIn returns the innermost function of stack that tactus called and that
// is neither its own nor a lock's, as "package.Function".
func callbackIn(stack string) string {
	callee := ""
	for line := range strings.Lines(stack) {
		arguments := strings.LastIndexByte(line, '(')
		if arguments < 0 || line[0] == '\t' || strings.HasPrefix(line, "goroutine ") || strings.HasPrefix(line, "created by ") {
			continue
		}
		switch function := line[:arguments]; {
		case strings.HasPrefix(function, "sync.") || strings.HasPrefix(function, "runtime."):
			callee = ""
		case !isOwn(function):
			callee = function
		case callee != "":
			return callee[strings.LastIndexByte(callee, '/')+1:]
		}
	}
	return ""
}

// isOwn tells the library from its users, which include its tests and examples.
func isOwn(function string) bool {
	rest, inModule := strings.CutPrefix(function, module)
	pkg, _, _ := strings.Cut(rest, ".")
	return inModule && (pkg == "" || pkg[0] == '/') && !strings.HasSuffix(pkg, "_test") && !strings.HasPrefix(pkg, "/examples/")
}
