package harden

import (
	"bufio"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const childVariable = "HARDEN_PRINT_FRAMES"

type printedFrame struct {
	uptime, realDelta, delta time.Duration
	steps                    int
}

func printFrames(t *testing.T) {
	t.Helper()
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{fixedstep.Plugin}})
	require.NoError(t, err)
	_, err = app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, After: func(b fixedstep.Batch) {
		f := a.Time.Snapshot()
		fmt.Printf("%d %d %d %d\n", f.Uptime, f.RealDelta, f.Delta, b.Steps)
	}})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // should the parent die
	defer cancel()
	require.NoError(t, a.Run(ctx))
}

// A busy machine can only make the frames fewer, so the bounds cannot flake.
func TestAStoppedProcessGoesOnWithoutABurst(t *testing.T) {
	if os.Getenv(childVariable) != "" {
		printFrames(t)
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1")
	out, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	t.Cleanup(func() { _ = child.Wait() }) // the test's context has killed it
	lines := bufio.NewReader(out)
	next := func() (f printedFrame) {
		_, err := fmt.Fscanln(lines, &f.uptime, &f.realDelta, &f.delta, &f.steps)
		require.NoError(t, err)
		return f
	}

	next()
	require.NoError(t, child.Process.Signal(syscall.SIGSTOP))
	time.Sleep(time.Second)
	require.NoError(t, child.Process.Signal(syscall.SIGCONT))

	first := next()
	for first.realDelta < 500*time.Millisecond {
		first = next()
	}
	assert.Equal(t, 8*time.Second/60, first.delta, "game time and the steps agree")
	assert.Equal(t, 8, first.steps)
	for n := 1; n <= 20; n++ {
		assert.GreaterOrEqual(t, next().uptime-first.uptime, time.Duration(n)*time.Second/60-time.Microsecond)
	}
}

func TestTenThousandAppsLeaveNothingBehind(t *testing.T) {
	descriptors := func() int {
		entries, err := os.ReadDir("/proc/self/fd")
		require.NoError(t, err)
		return len(entries)
	}
	runOne := func() {
		a, err := tactus.New(app.Config{
			Plugins:  []app.Plugin{schedule.Plugin, fixedstep.Plugin},
			Settings: []app.Setting{fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = fixedstep.Worker })},
			Logger:   slog.New(slog.DiscardHandler),
		})
		require.NoError(t, err)
		_, err = app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) {}})
		require.NoError(t, err)
		_, err = schedule.Go(app.Require(a, schedule.Plugin), func(ctx context.Context) (int, error) {
			<-ctx.Done()
			return 0, nil
		}, nil)
		require.NoError(t, err)
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { a.Quit() })
		require.NoError(t, a.Run(t.Context()))
	}
	runOne() // the poller's own descriptors stay
	before := descriptors()
	for range 10_000 {
		runOne()
	}
	assert.Equal(t, before, descriptors())
	goleak.VerifyNone(t)
}
