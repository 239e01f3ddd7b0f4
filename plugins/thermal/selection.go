package thermal

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
)

// Selection picks sensors by name. The sensor whose Source is
// "hwmon1/temp2 (nct6776 CPUTIN)" has the names "nct6776", "CPUTIN",
// "nct6776 CPUTIN" and "hwmon1/temp2", the last of which can change at a reboot.
// Case does not matter, and a name may be a pattern of [path.Match].
//
// The sensors drivetemp and x86_pkg_temp are used only if Include or Limits names
// them in full.
type Selection struct {
	// Include, if it has any names, leaves out all other sensors.
	Include []string
	// Exclude leaves sensors out, even those in Include. Their temperatures are
	// not read.
	Exclude []string
	// Limits replaces the trip points of the named sensors.
	Limits map[string]Limit
}

// Limit is the temperatures, in °C, at which a sensor reaches each status. They
// are at most 200, and one of the two may be left out.
type Limit struct{ Moderate, Severe float64 }

var (
	errExcluded    = errors.New("it is in Sensors.Exclude")
	errNotIncluded = errors.New("it is not in Sensors.Include")

	skippedByDefault = map[string]error{
		"drivetemp":    errors.New("reading it keeps a drive spinning; name it in Sensors.Include to use it"),
		"x86_pkg_temp": errors.New("its trip points are for notifications, and are no limits; give it one in Sensors.Limits to use it"),
	}
)

// names is what a sensor answers to: its device, its label, both, and its location.
type names [4]string

func (n names) match(pattern string) bool {
	return slices.ContainsFunc(n[:], func(name string) bool {
		matched, _ := path.Match(strings.ToLower(strings.TrimSpace(pattern)), strings.ToLower(name))
		return matched && name != ""
	})
}

func (n names) has(name string) bool {
	return slices.ContainsFunc(n[:], func(own string) bool { return strings.EqualFold(own, strings.TrimSpace(name)) })
}

// admit returns why a sensor is left out, or nil. Like the other methods, it
// takes a nil Selection for an empty one.
func (s *Selection) admit(n names) error {
	switch {
	case s == nil:
	case slices.ContainsFunc(s.Exclude, n.match):
		return errExcluded
	case len(s.Include) > 0 && !slices.ContainsFunc(s.Include, n.match):
		return errNotIncluded
	case slices.ContainsFunc(s.patterns(), n.has):
		return nil
	}
	return skippedByDefault[n[0]]
}

// trips returns the lowest of the limits that are set for a sensor.
func (s *Selection) trips(n names) (t trips) {
	if s == nil {
		return t
	}
	for pattern, limit := range s.Limits {
		if n.match(pattern) {
			t.add(adaptive.ThermalModerate, int(math.Ceil(limit.Moderate*perDegree)))
			t.add(adaptive.ThermalSevere, int(math.Ceil(limit.Severe*perDegree)))
		}
	}
	return t
}

func (s *Selection) patterns() []string {
	if s == nil {
		return nil
	}
	return slices.Concat(s.Include, s.Exclude, slices.Sorted(maps.Keys(s.Limits)))
}

func (s *Selection) faults() (errs []error) {
	if s == nil {
		return nil
	}
	checkName := func(field, name string) {
		if _, err := path.Match(name, ""); err != nil || strings.TrimSpace(name) == "" {
			errs = append(errs, app.BadField(field, name, "a sensor's name or a pattern, such as nct6776 or nvme*"))
		}
	}
	for i, name := range s.Include {
		checkName(fmt.Sprintf("Sensors.Include[%d]", i), name)
	}
	for i, name := range s.Exclude {
		checkName(fmt.Sprintf("Sensors.Exclude[%d]", i), name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Limits)) {
		field, limit := "Sensors.Limits["+name+"]", s.Limits[name]
		checkName(field, name)
		if !limit.isValid() {
			errs = append(errs, app.BadField(field, fmt.Sprintf("%+v", limit), "a moderate temperature, a severe one, or both in rising order, above 0 and at most 200 °C"))
		}
	}
	return errs
}

func (l Limit) isValid() bool {
	low, high := min(l.Moderate, l.Severe), max(l.Moderate, l.Severe) // NaN if either is
	return low >= 0 && high > 0 && high*perDegree <= hottest && (l.Severe == 0 || l.Moderate < l.Severe)
}
