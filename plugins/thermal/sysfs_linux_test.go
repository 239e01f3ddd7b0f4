//go:build !android

package thermal_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/thermal"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

const (
	zone0, zone1 = "thermal/thermal_zone0", "thermal/thermal_zone1"
	chip         = "hwmon/hwmon0"
	fullZone     = "type=cpu mode=enabled temp=40000 " +
		"trip_point_0_type=critical trip_point_0_temp=105000 trip_point_1_type=hot trip_point_1_temp=100000 " +
		"trip_point_2_type=passive trip_point_2_temp=90000 trip_point_10_type=passive trip_point_10_temp=80000 " +
		"trip_point_4_type=active trip_point_4_temp=60000"
)

// machine is a sysfs tree and, once started, an app that polls it.
type machine struct {
	*tactustest.App

	t        *testing.T
	root     string
	readings []adaptive.Thermal
}

func onMachine(t *testing.T, test func(*machine)) {
	t.Helper()
	root := filepath.Join(t.TempDir(), "s[y]s") // no pattern, though it looks like one
	synctest.Test(t, func(t *testing.T) { test(&machine{t: t, root: root}) })
}

// write makes a device as sysfs has it, behind a symbolic link, and sets its
// files from "name=value name=value".
func (m *machine) write(device, files string) {
	m.t.Helper()
	dir, link := filepath.Join(m.root, "devices", device), m.path(device)
	if _, err := os.Lstat(link); err != nil {
		require.NoError(m.t, os.MkdirAll(dir, 0o755))
		require.NoError(m.t, os.MkdirAll(filepath.Dir(link), 0o755))
		require.NoError(m.t, os.Symlink(dir, link))
	}
	for file := range strings.FieldsSeq(files) {
		name, value, _ := strings.Cut(file, "=")
		require.NoError(m.t, os.WriteFile(filepath.Join(dir, name), []byte(value+"\n"), 0o644))
	}
}

func (m *machine) path(file string) string { return filepath.Join(m.root, "class", file) }

func (m *machine) start(settings ...app.Setting) {
	cfg := config(func(c *thermal.Config) { c.Root = m.root })
	cfg.Settings = append(cfg.Settings, settings...)
	m.App = tactustest.Start(m.t, cfg)
	m.Time.OnThermal(func(r adaptive.Thermal) { m.readings = append(m.readings, r) })
	m.settle()
}

func (m *machine) settle() {
	synctest.Wait()
	m.Time.Skip(0)
}

// poll writes the files, lets one poll pass, and returns the status.
func (m *machine) poll(device, files string) string {
	m.write(device, files)
	time.Sleep(2 * time.Second)
	m.settle()
	return m.last().Status.String()
}

func (m *machine) last() adaptive.Thermal { return m.readings[len(m.readings)-1] }

func (m *machine) sensors() []thermal.Sensor { return app.Require(m, thermal.Plugin).Sensors() }

func TestAZoneFollowsItsTripPointsWithHysteresis(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone)
		m.start()
		assert.Equal(m.t, []adaptive.Thermal{{Status: adaptive.ThermalNone, Headroom: 0.4, Source: "thermal_zone0 (cpu)"}}, m.readings)
		for _, c := range [][2]string{
			{"-15000", "none"}, {"59999", "none"}, {"60000", "light"}, {"79999", "light"}, {"80000", "moderate"},
			{"77000", "moderate"}, {"76999", "light"}, {"79000", "light"}, {"100000", "severe"}, {"105000", "critical"},
			{"102000", "critical"}, {"98000", "severe"}, {"78000", "moderate"}, {"30000", "none"},
		} {
			assert.Equal(m.t, c[1], m.poll(zone0, "temp="+c[0]), c[0])
		}
	})
}

func TestAnHwmonChannelFollowsItsLimits(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(chip, "name=gpu temp1_input=30000 temp1_max=50000 fan1_input=900 "+
			"temp2_label=edge temp2_input=40000 temp2_max=80000 temp2_crit=100000 temp2_crit_hyst=1 temp2_emergency=110000")
		m.start()
		for _, c := range [][2]string{{"80000", "moderate"}, {"95000", "severe"}, {"100000", "critical"}, {"110000", "emergency"}} {
			assert.Equal(m.t, c[1], m.poll(chip, "temp2_input="+c[0]))
		}
		assert.Equal(m.t, adaptive.Thermal{Status: adaptive.ThermalEmergency, Headroom: 110.0 / 95, Source: "hwmon0/temp2 (gpu edge)"}, m.last())
		assert.Equal(m.t, thermal.Sensor{Thermal: adaptive.Thermal{Status: adaptive.ThermalNone, Source: "hwmon0/temp1 (gpu)"}, Celsius: 30}, m.sensors()[0])
	})
}

func TestNoSensorIsUnknownUntilOneAppears(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.start()
		m.poll("thermal/cooling_device0", "temp=1")
		assert.Equal(m.t, []adaptive.Thermal{{Source: "sysfs"}}, m.readings)
		assert.Equal(m.t, "none", m.poll(zone0, fullZone))
	})
}

func TestABrokenSensorIsUnknownAndHidesNoOther(t *testing.T) {
	const hot = " trip_point_0_type=hot trip_point_0_temp="
	replaceTemp := func(create func(path string) error) func(*machine) {
		return func(m *machine) {
			m.write(zone0, hot+"50000")
			require.NoError(m.t, create(m.path(zone0+"/temp")))
		}
	}
	files := func(device, files string) func(*machine) { return func(m *machine) { m.write(device, files) } }
	for name, c := range map[string]struct {
		create func(*machine)
		why    string
	}{
		"disabled":        {files(zone0, "mode=disabled temp=99000"+hot+"50000"), "disabled"},
		"no trips":        {files(zone0, "temp=99000"), "no plausible trip"},
		"trip of -274000": {files(zone0, "temp=40000"+hot+"-274000"), "no plausible trip"},
		"trip of -32768":  {files(zone0, "temp=40000"+hot+"-32768000"), "no plausible trip"},
		"trip of 0":       {files(zone0, "temp=40000"+hot+"0"), "no plausible trip"},
		"unknown trip":    {files(zone0, "temp=40000 trip_point_0_type=odd trip_point_0_temp=1"), "no plausible trip"},
		"NVMe maximum":    {files(chip, "temp1_input=40000 temp1_max=65261850"), "no plausible trip"},
		"too hot":         {files(zone0, "temp=65261850"+hot+"50000"), "65261.85 °C is not plausible"},
		"too cold":        {files(zone0, "temp=-274000"+hot+"50000"), "not plausible"},
		"garbage":         {files(zone0, "temp=N/A"+hot+"50000"), "no temperature"},
		"empty":           {files(zone0, "temp="+hot+"50000"), "no temperature"},
		"missing":         {files(zone0, hot+"50000"), "no such file"},
		"faulty channel":  {files(chip, "temp1_input=127000 temp1_max=50000 temp1_fault=1"), "fault"},
		"channel off":     {files(chip, "temp1_input=127000 temp1_max=50000 temp1_enable=0"), "disabled"},
		"read fails":      {replaceTemp(func(path string) error { return os.Mkdir(path, 0o755) }), "is a directory"},
		"EAGAIN": {replaceTemp(func(path string) error {
			if err := syscall.Mkfifo(path, 0o644); err != nil {
				return err
			}
			silent, err := os.OpenFile(path, os.O_RDWR, 0) // a writer that never writes
			t.Cleanup(func() { silent.Close() })
			return err
		}), syscall.EAGAIN.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			onMachine(t, func(m *machine) {
				c.create(m)
				m.start()
				assert.Equal(m.t, adaptive.ThermalUnknown, m.last().Status)
				require.ErrorContains(m.t, m.sensors()[0].Err, c.why)
				assert.Equal(m.t, "moderate", m.poll(zone1, fullZone+" temp=85000"))
			})
		})
	}
}

func TestBadTripsHideNoGoodOne(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone+" trip_point_0_temp=0 trip_point_1_temp=-274000 trip_point_10_temp=-32768000 trip_point_4_temp=x")
		m.start()
		assert.Equal(m.t, adaptive.ThermalNone, m.last().Status)
		assert.Equal(m.t, "moderate", m.poll(zone0, "temp=90000"))
	})
}

func TestAFailingSensorKeepsItsVerdictForThreePolls(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone+" temp=85000")
		m.start()
		var statuses []string
		for _, temp := range []string{"", "", "85000", "", "", "", ""} {
			statuses = append(statuses, m.poll(zone0, "temp="+temp))
		}
		assert.Equal(m.t, strings.Fields(strings.Repeat("moderate ", 6)+"unknown"), statuses)
	})
}

func TestOnlyAChangeWakesTheLoop(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone)
		m.start()
		for _, temp := range []string{"40000", "41000", "39500", "41500", "43000"} {
			m.poll(zone0, "temp="+temp)
		}
		require.Len(m.t, m.readings, 2)
		assert.InDelta(m.t, 0.43, m.last().Headroom, 1e-9)
	})
}

func TestALabelStaysText(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone+" type=a\x1b[2Jb")
		m.start()
		assert.Equal(m.t, "thermal_zone0 (a[2Jb)", m.last().Source)
	})
}

func TestHeatLowersTheAdaptiveRate(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.write(zone0, fullZone)
		m.start(timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.IdleFPS, c.Adaptive.Floor = 120, 0, 30 }))
		display := m.Display(120)
		var rates []float64
		for _, temp := range []string{"40000", "80000", "79000", "81000", "100000"} {
			m.poll(zone0, "temp="+temp)
			display.Run(2 * time.Second)
			rates = append(rates, m.Time.Rate().FPS)
		}
		assert.Equal(m.t, []float64{120, 60, 60, 60, 30}, rates)
	})
}
