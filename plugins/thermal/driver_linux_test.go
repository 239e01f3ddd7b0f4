package thermal

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
)

// No ordinary file fails or blocks as a driver does, so the read is replaced.
func TestDriversThatFailOrHangHideNoOtherSensor(t *testing.T) {
	cfg := defaults()
	cfg.Root = t.TempDir()
	dir := filepath.Join(cfg.Root, "class", "hwmon", "hwmon0")
	for _, file := range []string{"temp1_input", "temp2_input", "temp3_input", "temp4_input"} {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, file), 0o755))
	}
	synctest.Test(t, func(t *testing.T) {
		var hung atomic.Int32
		read := func(path string) (string, error) {
			switch filepath.Base(path) {
			case "temp1_input":
				hung.Add(1)
				<-t.Context().Done()
			case "temp2_input":
				return "", syscall.ENODATA
			case "temp3_input":
				return "", syscall.EINVAL
			case "temp4_input", "temp4_max":
				return "80000", nil
			}
			return "", syscall.ENOENT
		}
		readings := make(chan adaptive.Thermal, 100)
		p := &poller{cfg: cfg, read: read, monitor: new(Monitor), report: func(r adaptive.Thermal) { readings <- r }}
		stop := p.start()
		time.Sleep(time.Minute)
		require.ErrorContains(t, stop(t.Context()), `["hwmon0/temp1"] still running`)

		assert.Equal(t, adaptive.Thermal{Status: adaptive.ThermalModerate, Source: "hwmon0/temp4"}, <-readings)
		assert.Empty(t, readings)
		assert.EqualValues(t, 1, hung.Load(), "reads must not pile up")
		for i, want := range []error{errSlow, syscall.ENODATA, syscall.EINVAL, nil} {
			assert.Equal(t, want, p.monitor.Sensors()[i].Err)
		}
	})
}
