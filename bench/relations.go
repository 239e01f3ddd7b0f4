package main

import (
	"strconv"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func relationBenchmarks() []benchmark {
	return []benchmark{
		{"related", "a frame of 1,000 callbacks that each run after another", benchRelated},
		{"every", "a callback that RunEvery skips", benchEvery},
		{"relating", "adding callbacks with relations, and the frame that sorts them", benchRelating},
	}
}

// chain returns the options of n callbacks that each run after the next one to be added.
func chain(n int) [][]timeplugin.Option {
	options := make([][]timeplugin.Option, n)
	for i := range options {
		options[i] = []timeplugin.Option{timeplugin.Named(strconv.Itoa(i))}
		if i+1 < n {
			options[i] = append(options[i], timeplugin.RunAfter(strconv.Itoa(i+1)))
		}
	}
	return options
}

// frameWith returns a contender whose operation is a frame of a callback for each set of options.
func frameWith(options [][]timeplugin.Option) (run contender, stop func()) {
	a, stop := start(app.Config{})
	for i, fn := range counters(len(options)) {
		a.Time.OnFrame(timeplugin.Animate, fn, options[i]...)
	}
	return repeat(1000, func() { a.Time.Step(16) }), stop
}

func benchRelated(t *table) {
	related, stopRelated := frameWith(chain(1000))
	defer stopRelated()
	plain, stopPlain := frameWith(make([][]timeplugin.Option, 1000))
	defer stopPlain()
	r := race(101, related, plain)
	t.within("a frame", r[0], "with no relations", r[1], 1.05)
	t.atMost("allocations a frame", allocations(related), count(0))
}

func benchEvery(t *table) {
	const callbacks, every = 10_000, 100
	options := make([][]timeplugin.Option, callbacks)
	for i := range options {
		options[i] = []timeplugin.Option{timeplugin.RunEvery(every)}
	}
	ours, stopOurs := frameWith(options)
	defer stopOurs()

	a, stop := start(app.Config{})
	defer stop()
	for i, fn := range counters(callbacks) {
		a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
			if (f.Number+uint64(i))%every == 0 {
				fn(f)
			}
		})
	}
	r := race(15, ours, repeat(1000, func() { a.Time.Step(16) }))
	t.lower("a frame of 10,000, of which 100 run", r[0], "each testing the frame's number", r[1], 0)
	t.atMost("allocations a frame", allocations(ours), count(0))
}

func benchRelating(t *table) {
	adding := func(n int) contender {
		options, fn := chain(n), counters(1)[0]
		// Each turn adds as many in all, or the small job alone would end before any collection.
		return repeat(100_000/n, func() {
			a, stop := start(app.Config{})
			defer stop()
			for _, o := range options {
				a.Time.OnFrame(timeplugin.Animate, fn, o...)
			}
			a.Time.Step(16)
		})
	}
	r := race(21, adding(100_000), adding(10_000))
	t.within("100,000 callbacks", r[0], "10,000", r[1], 15)
}
