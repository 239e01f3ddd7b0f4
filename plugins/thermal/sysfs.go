package thermal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/tactus/tactus/adaptive"
)

var (
	errDisabled = errors.New("it is disabled")
	errFaulty   = errors.New("its driver reports a fault")
	errNoTrips  = errors.New("it has no plausible trip point to be judged by; give it one in Sensors.Limits")
)

var (
	zoneTrips = map[string]adaptive.ThermalStatus{
		"active":   adaptive.ThermalLight,
		"passive":  adaptive.ThermalModerate,
		"hot":      adaptive.ThermalSevere,
		"critical": adaptive.ThermalCritical,
	}
	hwmonTrips = map[string]adaptive.ThermalStatus{
		"_max":       adaptive.ThermalModerate,
		"_crit":      adaptive.ThermalCritical,
		"_emergency": adaptive.ThermalEmergency,
	}
)

// location is where a sensor is: a thermal zone, or a channel of an hwmon chip.
type location struct {
	dir     string
	channel string // such as "temp1"; empty for a zone
}

func (l location) String() string { return filepath.Join(filepath.Base(l.dir), l.channel) }

// discover lists the sensors under root. It reads only directories, which no
// driver can hold up.
func discover(root string) (found []location) {
	zones, chips := filepath.Join(root, "class", "thermal"), filepath.Join(root, "class", "hwmon")
	for _, zone := range list(zones, "thermal_zone", "") {
		found = append(found, location{dir: filepath.Join(zones, zone)})
	}
	for _, chip := range list(chips, "hwmon", "") {
		dir := filepath.Join(chips, chip)
		for _, channel := range list(dir, "temp", "_input") {
			found = append(found, location{dir: dir, channel: channel})
		}
	}
	return found
}

// list returns the names in dir that have the prefix and the suffix, less the
// suffix. A directory that cannot be read has no sensors.
func list(dir, prefix, suffix string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok && strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names
}

// sample is one reading of one sensor.
type sample struct {
	label       string
	names       names
	temperature int
	trips       trips
	err         error
}

// probe reads one sensor's files.
type probe struct {
	location

	read      func(path string) (string, error)
	selection *Selection
}

func (p probe) sample() sample {
	// The names come first, because reading a temperature can wake a drive.
	device, label := p.text("type"), ""
	measure := p.sampleZone
	if p.channel != "" {
		device, label, measure = p.text("name"), p.text(p.channel+"_label"), p.sampleChannel
	}
	s := sample{label: strings.TrimSpace(device + " " + label)}
	s.names = names{device, label, s.label, filepath.ToSlash(p.String())}
	if s.err = p.selection.admit(s.names); s.err != nil {
		return s
	}

	s.temperature, s.trips, s.err = measure()
	if configured := p.selection.trips(s.names); configured != (trips{}) {
		s.trips = configured
	}
	switch {
	case s.err != nil:
	case s.temperature < coldest || s.temperature > hottest:
		s.err = fmt.Errorf("its temperature of %v °C is not plausible", float64(s.temperature)/perDegree)
	case s.trips == trips{}:
		s.err = errNoTrips
	}
	s.trips = s.trips.withSevere()
	return s
}

func (p probe) sampleZone() (temperature int, t trips, err error) {
	if p.text("mode") == "disabled" {
		return 0, t, errDisabled
	}
	for _, trip := range list(p.dir, "trip_point_", "_temp") {
		if status, known := zoneTrips[p.text(trip+"_type")]; known {
			p.addTrip(&t, status, trip+"_temp")
		}
	}
	temperature, err = p.number("temp")
	return temperature, t, err
}

func (p probe) sampleChannel() (temperature int, t trips, err error) {
	switch {
	case p.text(p.channel+"_enable") == "0":
		return 0, t, errDisabled
	case p.text(p.channel+"_fault") == "1":
		return 0, t, errFaulty
	}
	for suffix, status := range hwmonTrips {
		p.addTrip(&t, status, p.channel+suffix)
	}
	temperature, err = p.number(p.channel + "_input")
	return temperature, t, err
}

func (p probe) addTrip(t *trips, status adaptive.ThermalStatus, file string) {
	if at, err := p.number(file); err == nil {
		t.add(status, at)
	}
}

func (p probe) number(file string) (int, error) {
	text, err := p.read(filepath.Join(p.dir, file))
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("its %s holds %q, which is no temperature", file, text)
	}
	return n, nil
}

// text reads an optional file. Labels come from firmware and end up in
// terminals, so only what prints is kept.
func (p probe) text(file string) string {
	text, _ := p.read(filepath.Join(p.dir, file))
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, text)
}
