package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func inputBenchmarks() []benchmark {
	return []benchmark{
		{"input", "feeding and reading actions and the pointer", benchInput},
		{"inputgrowth", "input and cues at ten times their usual size", benchInputGrowth},
	}
}

func benchInput(t *table) {
	a, stop := start(app.Config{})
	defer stop()
	keys, actions := make([]input.Key, 100), make([]*input.Action, 100)
	for i := range keys {
		keys[i] = input.Key(fmt.Sprint("Button", i))
		actions[i] = a.Input.Bind(string(keys[i]), keys[i])
	}
	seen, n := 0.0, 0
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		for _, action := range actions {
			seen += float64(action.Presses()) + action.Value()
		}
		for s := range a.Input.Samples() {
			seen += s.X
		}
	})
	busy := repeat(200, func() {
		for range 5 {
			n++
			a.Input.KeyDown(keys[(n+10)%len(keys)])
			a.Input.KeyUp(keys[n%len(keys)])
			check(a.Input.PointerMove(input.Contact{X: float64(n % 1000)}))
			check(a.Input.Scroll(0, 1))
		}
		a.Time.Step(16)
	})
	t.plain("a frame with 100 actions and 20 events", race(101, busy)[0])
	t.atMost("allocations in that frame", allocations(busy), count(0))

	benchKeys(t)

	r := race(101, emptyFrames(timeplugin.Plugin, input.Plugin), emptyFrames(timeplugin.Plugin))
	t.within("an empty frame, nothing bound", r[0], "without the plugin", r[1], 0)
}

// benchKeys feeds 20 key events a frame, and counts the frame's own cost among them.
func benchKeys(t *table) {
	const perFrame = 20
	a, stop := start(app.Config{})
	defer stop()
	keys, plain := make([]input.Key, 100), plainKeys{actions: make(map[input.Key]*plainAction)}
	for i := range keys {
		keys[i] = input.Key(fmt.Sprint("Button", i))
		a.Input.Bind(string(keys[i]), keys[i])
		plain.actions[keys[i]] = new(plainAction)
	}
	typist := func(down, up func(input.Key), frame func()) contender {
		n := 0
		return func() (events int) {
			for ; events < 200*perFrame; events += perFrame {
				for range perFrame / 2 {
					n++
					down(keys[(n+3)%len(keys)])
					up(keys[n%len(keys)])
				}
				frame()
			}
			return events
		}
	}
	r := race(101,
		typist(a.Input.KeyDown, a.Input.KeyUp, func() { a.Time.Step(16) }),
		typist(func(k input.Key) { plain.feed(k, true) }, func(k input.Key) { plain.feed(k, false) }, plain.frame))
	t.atMost("a key event, fed and applied", r[0], nanos(165))
	t.within("the same", r[0], "a locked queue and a map", r[1], 0)
}

// plainKeys is the least that takes keys from any goroutine and counts their edges.
type plainKeys struct {
	mu           sync.Mutex
	queue, spare []plainKey
	actions      map[input.Key]*plainAction
}

type plainKey struct {
	key  input.Key
	down bool
}

type plainAction struct {
	held  bool
	edges int
}

func (p *plainKeys) feed(key input.Key, down bool) {
	p.mu.Lock()
	p.queue = append(p.queue, plainKey{key, down})
	p.mu.Unlock()
}

func (p *plainKeys) frame() {
	p.mu.Lock()
	p.queue, p.spare = p.spare[:0], p.queue
	p.mu.Unlock()
	for _, e := range p.spare {
		if a := p.actions[e.key]; a != nil && a.held != e.down {
			a.held = e.down
			a.edges++
		}
	}
}

// emptyFrames steps an app of only these plugins, none of which needs stopping.
func emptyFrames(plugins ...app.Plugin) contender {
	a, err := app.New(app.Config{Plugins: plugins})
	check(err)
	check(a.Start(context.Background()))
	loop := app.Require(a, timeplugin.Plugin)
	return repeat(10_000, func() { loop.Step(16) })
}
