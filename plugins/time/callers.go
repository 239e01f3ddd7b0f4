package timeplugin

import (
	"cmp"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/nanos"
)

const (
	// Looking up a caller takes as long as ten wakes, so a flood of them is named
	// by its first few in each frame.
	maxLookupsPerFrame = 4
	maxRecentCallers   = 32

	undated = nanos.Never
)

// recentCallers remembers who has called Wake, or RequestFrame.
type recentCallers struct {
	lookups atomic.Int32 // since the last frame began

	mu     sync.Mutex
	recent []recentCall
}

// caller is who woke the loop, asked for a frame or took a hold.
type caller struct {
	name string
	pc   uintptr // if it has no name
}

type recentCall struct {
	caller
	at time.Duration // the Uptime of the frame that followed, or undated
}

// note remembers who called the function that calls it.
func (c *recentCallers) note() {
	if c.lookups.Load() >= maxLookupsPerFrame {
		return
	}
	var pc [1]uintptr
	runtime.Callers(3, pc[:])
	c.add(caller{pc: pc[0]})
}

func (c *recentCallers) add(who caller) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lookups.Add(1)
	oldest := 0
	for i, call := range c.recent {
		if call.caller == who {
			c.recent[i].at = undated
			return
		}
		if call.at < c.recent[oldest].at {
			oldest = i
		}
	}
	if len(c.recent) < maxRecentCallers {
		c.recent = append(c.recent, recentCall{who, undated})
	} else {
		c.recent[oldest] = recentCall{who, undated}
	}
}

// frameBegan notes that the calls so far have their frame.
func (c *recentCallers) frameBegan(uptime time.Duration) {
	if c.lookups.Load() > 0 {
		c.date(uptime)
	}
}

func (c *recentCallers) date(uptime time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lookups.Store(0)
	for i := range c.recent {
		c.recent[i].at = min(c.recent[i].at, uptime)
	}
}

func (c *recentCallers) appendTo(calls []call, kind string, since time.Duration) []call {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, recent := range c.recent {
		if recent.at > since {
			calls = append(calls, call{Cause{Kind: kind, Name: recent.name}, recent.pc})
		}
	}
	return calls
}

// holders counts the open holds by who took them.
type holders struct {
	mu     sync.Mutex
	counts map[caller]int
}

// take counts a hold for whoever called the function that calls it.
func (h *holders) take(options []Option) caller {
	who := caller{name: givenName(options)}
	if who.name == "" {
		var pc [1]uintptr
		runtime.Callers(3, pc[:])
		who.pc = pc[0]
	}
	h.count(who, 1)
	return who
}

func givenName(options []Option) (name string) {
	for _, option := range options {
		name = cmp.Or(option.name, name)
	}
	return name
}

func (h *holders) count(who caller, change int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.counts == nil {
		h.counts = make(map[caller]int)
	}
	if h.counts[who] += change; h.counts[who] == 0 {
		delete(h.counts, who)
	}
}

func (h *holders) list() (calls []call) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for who, n := range h.counts {
		calls = append(calls, call{Cause{Kind: "hold", Name: who.name, Count: n}, who.pc})
	}
	return calls
}

// describeCaller names the function at pc or, if that is part of a built-in plugin,
// the plugin.
func describeCaller(pc uintptr) (name string, builtIn bool) {
	frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
	if plugin := builtInPlugin(frame.Function, frame.File); plugin != "" {
		return plugin, true
	}
	if frame.Function == "runtime.goexit" { // as after time.AfterFunc(d, loop.Wake)
		return "a goroutine of its own", false
	}
	return frame.Function[strings.LastIndexByte(frame.Function, '/')+1:], false
}

func builtInPluginOf(fn any) string {
	f := runtime.FuncForPC(reflect.ValueOf(fn).Pointer())
	file, _ := f.FileLine(f.Entry())
	return builtInPlugin(f.Name(), file)
}

func builtInPlugin(function, file string) string {
	rest, ok := strings.CutPrefix(function, "github.com/tactus/tactus/plugins/")
	if !ok || strings.HasSuffix(file, "_test.go") {
		return ""
	}
	plugin, _, _ := strings.Cut(rest, ".")
	return plugin
}
