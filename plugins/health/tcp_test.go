//go:build !wasm

package health_test

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/samber/do/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/health"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const greeting = "hello"

// serve greets every connection until stop.
func serve(t *testing.T, address string) (bound string, stop func()) {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	var serving sync.WaitGroup
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = io.WriteString(conn, greeting)
			conn.Close()
		}
	})
	stop = func() {
		listener.Close()
		serving.Wait()
	}
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

type tcpClient struct{ address string }

func (c tcpClient) HealthCheck(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", c.address)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	_, err = io.ReadFull(conn, make([]byte, len(greeting)))
	return err
}

func TestARealServiceThatIsRestartedPausesAndResumesTheLoop(t *testing.T) {
	address, stop := serve(t, "127.0.0.1:0")
	r := newRig(func(c *health.Config) { c.Interval = 5 * time.Millisecond })
	r.Services = func(i do.Injector) { do.ProvideValue(i, tcpClient{address}) }
	a, monitor := r.build(t)

	var atFall, resumed timeplugin.Frame
	var healthy []bool
	monitor.OnChange(func(s health.Status) {
		if healthy = append(healthy, s.Err == nil); s.Err != nil {
			atFall = a.Time.Snapshot()
			time.Sleep(100 * time.Millisecond) // an outage of several frames
			serve(t, address)
		}
	})
	a.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
		if f.Number == 2 {
			stop()
		}
		if len(healthy) > 0 {
			resumed = f
			a.Quit()
		}
	})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	require.NoError(t, a.Run(ctx))

	assert.Equal(t, []bool{false, true}, healthy)
	assert.Equal(t, atFall.Number+1, resumed.Number)
	assert.InDelta(t, 1.0/60, resumed.RealDelta.Seconds(), 1e-6)
	assert.Equal(t, atFall.Elapsed+resumed.Delta, resumed.Elapsed)
	assert.Equal(t, app.Stopped, a.State())
	assert.Empty(t, r.errs)
}
