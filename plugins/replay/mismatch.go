package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// mismatch is how an app differs from the one that made a recording.
type mismatch struct {
	// setup is its plugins, bindings, labels and kept values.
	setup []string
	// build is its platform, Go version and format version. Those never refuse a playback.
	build []string
}

func compare(recorded, playing *Header) (m mismatch) {
	if recorded.Version < version {
		m.build = []string{"an earlier version of tactus recorded it, and it may depend on a result that has been corrected since"}
	}
	if recorded.Version == 1 {
		return m // Its header says nothing more.
	}
	if recorded.Platform != playing.Platform || recorded.GoVersion != playing.GoVersion {
		m.build = append(m.build, fmt.Sprintf("it was recorded on %.40q by %.40q and is played on %q by %q, where math.Pow, math.Exp and "+
			"fused multiply-adds can round differently (the motion package does not)", recorded.Platform, recorded.GoVersion, playing.Platform, playing.GoVersion))
	}

	m.compareSets(topicPlugin, recorded.Plugins, playing.Plugins)
	m.compareOrder(recorded.Plugins, playing.Plugins)
	m.compareSets(topicBinding, recorded.Bindings, playing.Bindings)
	m.compareValues(topicLabel, recorded.Labels, playing.Labels)
	m.compareValues(topicKept, recorded.kept, playing.kept)
	return m
}

func (m *mismatch) compareSets(topic string, was, is []string) {
	for _, name := range was {
		if !slices.Contains(is, name) {
			m.note("the app lacks the %s %#.200q", topic, name)
		}
	}
	for _, name := range is {
		if !slices.Contains(was, name) {
			m.note("the recording was made without the %s %#.200q", topic, name)
		}
	}
}

// compareOrder matters because callbacks run in the order of their plugins.
func (m *mismatch) compareOrder(was, is []string) {
	latest := 0
	for _, name := range is {
		if place := slices.Index(was, name); place >= latest {
			latest = place
		} else if place >= 0 {
			m.note("the plugin %#q came before %#q, and now comes after it", name, was[latest])
		}
	}
}

func (m *mismatch) compareValues(topic string, was, is map[string]string) {
	names := slices.Sorted(maps.Keys(is))
	m.compareSets(topic, slices.Sorted(maps.Keys(was)), names)
	for _, name := range names {
		if old, ok := was[name]; ok && old != is[name] {
			m.note("the %s %#q is %#.200q, and was %#.200q", topic, name, is[name], old)
		}
	}
}

func (m *mismatch) note(format string, args ...any) {
	const most = 16
	if len(m.setup) < most {
		m.setup = append(m.setup, fmt.Sprintf(format, args...))
	} else if len(m.setup) == most {
		m.setup = append(m.setup, "and more")
	}
}

func listed(differences ...[]string) string { return strings.Join(slices.Concat(differences...), "; ") }
