package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func kernelBenchmarks() []benchmark {
	return []benchmark{
		{"dispatch", "a frame of 1,000 callbacks", benchDispatch},
		{"once", "asking for a callback, and the frame that runs it", benchOnce},
		{"step", "a test's frame of six callbacks", benchStep},
		{"post", "handing a function to the loop, and running it", benchPost},
		{"listeners", "adding and removing a callback among others", benchListeners},
		{"tenfold", "each job on a collection, at its usual size and at ten times that", benchTenfold},
	}
}

// counters returns callbacks that each add to a sum of their own.
func counters(n int) []func(timeplugin.Frame) {
	sums := make([]time.Duration, n)
	funcs := make([]func(timeplugin.Frame), n)
	for i := range funcs {
		sum := &sums[i]
		funcs[i] = func(f timeplugin.Frame) { *sum += f.Delta }
	}
	return funcs
}

// frameOf returns a contender whose operation is a frame of the given callbacks.
func frameOf(funcs []func(timeplugin.Frame), frames int) (run contender, stop func()) {
	a, stop := start(app.Config{})
	for i, fn := range funcs {
		a.Time.OnFrame(timeplugin.Phase(i*6/len(funcs)), fn)
	}
	return repeat(frames, func() { a.Time.Step(16) }), stop
}

func benchDispatch(t *table) {
	funcs := counters(1000)
	ours, stop := frameOf(funcs, 2000)
	defer stop()
	frame := timeplugin.Frame{Delta: 16 * time.Millisecond}
	r := race(101, ours, repeat(2000, func() {
		frame.Number++
		for _, fn := range funcs {
			fn(frame)
		}
	}))
	t.within("a frame, panic-safe", r[0], "a bare loop", r[1], 1.05)
	t.atMost("allocations a frame", allocations(ours), count(0))
}

func benchOnce(t *table) {
	a, stop := start(app.Config{})
	defer stop()
	fn := counters(1)[0]
	request, _ := a.Time.OnDemand(timeplugin.Layout, fn)
	once := repeat(100_000, func() { a.Time.Once(timeplugin.Layout, fn); a.Time.Step(16) })
	onDemand := repeat(100_000, func() { request(); a.Time.Step(16) })
	r := race(15, once, onDemand)
	t.plain("Once and its frame", r[0])
	t.plain("a request and its frame", r[1])
	t.atMost("allocations a Once", allocations(once), count(0))
	t.atMost("allocations a request", allocations(onDemand), count(0))
}

func benchStep(t *table) {
	test := exec.Command("go", "test", "-count=1", "-v", "github.com/tactus/tactus/bench/testdata/synctest")
	test.Stderr = os.Stderr
	out, err := test.Output()
	check(err)
	var ours, theirs float64
	_, err = fmt.Sscanf(string(out), "=== RUN TestStep\n%g %g", &ours, &theirs)
	check(err)
	t.lower("time a frame", nanos(ours), "a ticker in synctest", nanos(theirs), 0)
}

func benchPost(t *table) {
	const batch = 60_000 // under both queues' limit, so that no producer waits
	a, stop := start(app.Config{})
	defer stop()
	channel := make(chan func(), 65536)
	ran := 0
	job := func() { ran++ }

	// The owner drains while the producers send, as a running loop does.
	flow := func(producers int, send, drain func()) contender {
		return func() int {
			ran = 0
			var sending sync.WaitGroup
			for range producers {
				sending.Go(func() { repeat(batch/producers, send)() })
			}
			for ran < batch {
				for pause := time.Now(); time.Since(pause) < 50*time.Microsecond; {
					runtime.Gosched()
				}
				drain()
			}
			sending.Wait()
			return batch
		}
	}
	post, step := func() { check(a.Time.Post(job)) }, func() { a.Time.Step(1) }
	send, receive := func() { channel <- job }, func() {
		for range len(channel) {
			(<-channel)()
		}
	}
	for _, c := range []struct {
		producers int
		target    float64
	}{{1, 2}, {4, 1.5}} {
		r := race(101, flow(c.producers, post, step), flow(c.producers, send, receive))
		t.lower(fmt.Sprintf("time a post, %d sending", c.producers), r[0], "a buffered channel", r[1], c.target)
	}
	t.atMost("allocations a post", allocations(repeat(1000, func() { post(); step() })), count(0))
}

func benchListeners(t *table) {
	churn := func(others int) (contender, func()) {
		a, stop := start(app.Config{})
		fn := counters(1)[0]
		removers := make([]func(), others)
		for i := range removers {
			removers[i] = a.Time.OnFrame(timeplugin.Animate, fn)
		}
		rand.New(rand.NewPCG(1, 2)).Shuffle(others, func(i, j int) { removers[i], removers[j] = removers[j], removers[i] })
		next := 0
		return repeat(200_000, func() {
			removers[next]()
			removers[next] = a.Time.OnFrame(timeplugin.Animate, fn)
			next = (next + 1) % others
		}), stop
	}
	many, stopMany := churn(100_000)
	defer stopMany()
	few, stopFew := churn(1000)
	defer stopFew()
	r := race(15, many, few)
	t.within("remove and add among 100,000", r[0], "among 1,000", r[1], 1.5)
}
