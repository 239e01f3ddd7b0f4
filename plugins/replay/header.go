package replay

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// Header says what made a recording. In format version 1, only Version is set.
// Its strings come from the file and may hold any bytes, so quote them for display.
type Header struct {
	Version   int               // of the file format
	Platform  string            // such as "js/wasm"
	GoVersion string            // such as "go1.26.0"
	Plugins   []string          // in start order, without the replay plugin
	Bindings  []string          // the input bindings before the first frame
	Labels    map[string]string // from [Replay.Label]

	kept      map[string]string // from [Keep], as JSON
	checksums bool
	hashed    []string // the games whose checksum is the hash of their state
	fields    []field
	settings  map[string]string
}

// maxOwnValue bounds a label, and a kept value as JSON.
const maxOwnValue = 64 << 10

// Label adds a fact about the app, such as its version, to a recording's header.
// If it differs in playback, a warning or an error names it. Label panics after
// Start, on a name that [NewChannel] would refuse, and on a value over 64 KiB.
// Owner only.
func (r *Replay) Label(name, value string) {
	r.mustPrecedeHeader("Label")
	mustBeNewName("label", name, r.labels)
	if len(value) > maxOwnValue {
		panic(fmt.Sprintf("tactus: label %q has %d bytes; it must have at most %d", name, len(value), maxOwnValue))
	}
	r.labels[name] = value
}

// Keep adds a value that the run starts from, such as a random seed, to a
// recording's header, and returns it. In playback it returns the recorded value
// instead, if there is one. It fails if the value does not come back from JSON
// unchanged, or takes over 64 KiB. It panics after Start, and on a name that
// [NewChannel] would refuse. Owner only.
func Keep[T any](r *Replay, name string, value T) (T, error) {
	r.mustPrecedeHeader("Keep")
	mustBeNewName("kept value", name, r.kept)
	data, err := exactJSON(&value, maxOwnValue)
	if err == nil && r.played != nil && r.played.kept[name] != "" {
		data, value = []byte(r.played.kept[name]), *new(T) // JSON would merge into what is there
		err = fromJSON(data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("tactus: cannot keep %q: %w", name, err)
	}
	r.kept[name] = string(data)
	return value, nil
}

func (r *Replay) mustPrecedeHeader(call string) {
	if r.ctx.State() > app.Starting {
		panic("tactus: " + call + " after Start; call it from a constructor, a start hook or Initialize")
	}
}

func newHeader(version int) Header {
	return Header{Version: version, Labels: map[string]string{}, kept: map[string]string{}, settings: map[string]string{}}
}

// describe returns the header that a recording of the app would have now.
func (r *Replay) describe() Header {
	h := newHeader(version)
	h.Platform, h.GoVersion = runtime.GOOS+"/"+runtime.GOARCH, runtime.Version()
	h.Plugins = slices.DeleteFunc(r.ctx.Plugins(), func(name string) bool { return name == pluginName || name == playerName })
	h.Bindings = seam.Of(r.input).Describe()
	h.hashed, h.fields, h.settings = r.hashedGames(), r.fields(), r.settings(h.Plugins)
	h.Labels, h.kept, h.checksums = r.labels, r.kept, len(r.checksums)+len(h.hashed) > 0
	return h
}

// The topics of a header's facts. Files hold these words, so they never change.
const (
	topicBuild     = "build"
	topicPlugin    = "plugin"
	topicBinding   = "binding"
	topicLabel     = "label"
	topicKept      = "kept value"
	topicChecksums = "checksums"
	topicHashed    = "hashed game"
	topicField     = "field"
	topicSetting   = "setting"
)

// eachFact yields h as the facts that a file holds. add is its inverse.
func (h *Header) eachFact(yield func(topic, name, value string)) {
	yield(topicBuild, h.Platform, h.GoVersion)
	yield(topicChecksums, "", strconv.FormatBool(h.checksums))
	for _, name := range h.Plugins {
		yield(topicPlugin, name, "")
	}
	for _, line := range h.Bindings {
		yield(topicBinding, line, "")
	}
	for _, name := range slices.Sorted(maps.Keys(h.Labels)) {
		yield(topicLabel, name, h.Labels[name])
	}
	for _, name := range slices.Sorted(maps.Keys(h.kept)) {
		yield(topicKept, name, h.kept[name])
	}
	for _, game := range h.hashed {
		yield(topicHashed, game, "")
	}
	for _, f := range h.fields {
		yield(topicField, f.game, f.name)
	}
	for _, path := range slices.Sorted(maps.Keys(h.settings)) {
		yield(topicSetting, path, h.settings[path])
	}
}

// add passes over an unknown topic, so that a later build can add facts.
func (h *Header) add(topic, name, value string) {
	switch topic {
	case topicBuild:
		h.Platform, h.GoVersion = name, value
	case topicChecksums:
		h.checksums = value == "true"
	case topicPlugin:
		h.Plugins = append(h.Plugins, name)
	case topicBinding:
		h.Bindings = append(h.Bindings, name)
	case topicLabel:
		h.Labels[name] = value
	case topicKept:
		h.kept[name] = value
	case topicHashed:
		h.hashed = append(h.hashed, name)
	case topicField:
		h.fields = append(h.fields, field{name, value})
	case topicSetting:
		h.settings[name] = value
	}
}
