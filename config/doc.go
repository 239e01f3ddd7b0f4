// Package config sets plugins' configs from a YAML or JSON file and from the
// environment. [File] and [Env] are settings like any other, so they layer with
// Configure in the order of app.Config.Settings, and a later one wins. [Print]
// shows the result.
//
// # Keys
//
// A file has one section for each plugin, under the plugin's name, and a section
// has one key for each exported field of that plugin's config. A plugin of your
// own needs nothing more than app.DefineWith.
//
//	time:
//	  maxFps: 120
//	  maxDelta: 50ms
//	  adaptive: {floor: 60, policy: predictive}
//
// Names match regardless of case, "-" and "_". The tag `yaml:"name"` renames a
// field, and `yaml:"-"` hides it. The fields of an embedded struct count as the
// outer one's. Functions, channels and interfaces can only be set in code. A
// section whose name begins with "x-" is passed over, so it can hold anchors.
//
// # Values
//
//   - A duration needs a unit: 50ms, "50 ms", 0.25s. With Ms added to its key it
//     takes a bare number: maxDeltaMs: 50.
//   - An integer type with a String method takes the words that String gives.
//   - An [encoding.TextUnmarshaler] takes its text, a [time.Time] RFC 3339 or a
//     date, a [*time.Location] a zone's name, and a [net/url.URL] a URL.
//   - A block of keys changes only the fields that it names. A slice or a map is
//     replaced whole.
//   - null clears a pointer, a slice or a map. false clears a pointer to a
//     struct too.
//   - A struct with a field tagged `switch:"what it is" example:"30"` also takes
//     false, which zeroes that field, and true, which requires it to be set. So
//     "adaptive: false" turns the adaptive rate off. The tags word the faults.
//
// # Faults
//
// Nothing is ignored or rounded. An unknown name, a duplicate and a wrong value
// all make New fail, with every fault and its file and line. So does a value
// that the config's Validate method refuses with app.BadField.
package config
