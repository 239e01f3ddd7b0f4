//go:build unix

package tactus_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
)

// programVariable makes the test binary run one of the programs below, and no tests.
const programVariable = "TACTUS_TEST_PROGRAM"

func init() {
	if name := os.Getenv(programVariable); name != "" {
		runProgram(name)
		os.Exit(0)
	}
}

func runProgram(name string) {
	witness := app.Define("witness", func(c *app.Context) (*app.Context, error) {
		c.OnStart(func(context.Context) error {
			c.OnStop(func(context.Context) error {
				fmt.Println("stopping")
				if name == "stuck" {
					time.Sleep(time.Hour)
				}
				return nil
			})
			return nil
		})
		if name == "miswired" {
			return nil, errors.New("no database")
		}
		return c, nil
	})
	tactus.Main(tactus.Config{Plugins: []app.Plugin{witness}}, func(ctx context.Context, a *tactus.App) error {
		a.Time.Once(tactus.Render, func(tactus.Frame) { fmt.Println("running") })
		switch name {
		case "fails":
			a.Time.Once(tactus.Input, func(tactus.Frame) { app.Require(a, witness).Fail(errors.New("disk full")) })
		case "quits":
			a.Time.Once(tactus.Input, func(tactus.Frame) { a.Quit() })
		case "returns":
			return errors.Join(a.Start(ctx), errors.New("no window"))
		case "panics":
			panic(errors.Join(a.Start(ctx), errors.New("boom")))
		case "waits":
			fmt.Println("running")
			<-ctx.Done()
			return ctx.Err()
		}
		return a.Run(ctx)
	})
}

func TestMainStopsTheAppAndSetsTheExitCode(t *testing.T) {
	for _, test := range []struct {
		program        string
		signals        []syscall.Signal // one after each line of output
		stdout, stderr string
		code           int
	}{
		{program: "runs", signals: []syscall.Signal{syscall.SIGINT}, stdout: "running\nstopping\n"},
		{program: "runs", signals: []syscall.Signal{syscall.SIGTERM}, stdout: "running\nstopping\n"},
		{program: "waits", signals: []syscall.Signal{syscall.SIGTERM}, stdout: "running\n"},
		{program: "stuck", signals: []syscall.Signal{syscall.SIGTERM, syscall.SIGINT}, stdout: "running\nstopping\n", code: 130},
		{program: "quits", stdout: "running\nstopping\n"},
		{program: "fails", stdout: "running\nstopping\n", stderr: "disk full", code: 1},
		{program: "returns", stdout: "stopping\n", stderr: "no window", code: 1},
		{program: "panics", stdout: "stopping\n", stderr: "panic: boom", code: 2},
		{program: "miswired", stderr: "no database", code: 1},
	} {
		t.Run(fmt.Sprint(test.program, test.signals), func(t *testing.T) {
			t.Parallel()
			var stdout, stderr strings.Builder
			program := exec.CommandContext(t.Context(), os.Args[0])
			program.Env, program.Stderr = append(os.Environ(), programVariable+"="+test.program), &stderr
			pipe, err := program.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, program.Start())
			lines := bufio.NewScanner(io.TeeReader(pipe, &stdout))
			for i := 0; lines.Scan(); i++ {
				if i < len(test.signals) {
					require.NoError(t, program.Process.Signal(test.signals[i]))
				}
			}
			_ = program.Wait()
			assert.Equal(t, test.code, program.ProcessState.ExitCode())
			assert.Equal(t, test.stdout, stdout.String())
			assert.Equal(t, test.stderr == "", stderr.Len() == 0, stderr.String())
			assert.Contains(t, stderr.String(), test.stderr)
		})
	}
}
