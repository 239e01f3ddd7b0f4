package replay

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// settings returns the plain values in the plugins' configs that are not the defaults, by
// their paths. It leaves out the loop's and a match's, since a recording holds the frames and
// the steps that those led to.
func (r *Replay) settings(plugins []string) map[string]string {
	found := make(map[string]string)
	for _, plugin := range plugins {
		if plugin != timeplugin.Plugin.Name() && plugin != "netplay" {
			config, defaults := seam.Of(r.ctx).Config(plugin)
			addSettings(found, plugin, reflect.ValueOf(config).Elem(), reflect.ValueOf(defaults).Elem())
		}
	}
	return found
}

func addSettings(found map[string]string, path string, v, byDefault reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("yaml") != "-" {
				addSettings(found, path+"."+field.Name, value, byDefault.FieldByIndex(field.Index))
			}
		}
	case !isScalar(v.Type()) || v.Equal(byDefault):
	case v.Kind() == reflect.String: // It may be a secret, which so few bits do not give away.
		found[path] = fmt.Sprintf("a text with the hash %04x", uint16(crc32.ChecksumIEEE([]byte(v.String()))))
	default:
		found[path] = fmt.Sprintf("%.200s", fmt.Sprint(v))
	}
}

// compareSettings notes the settings that differ, of the plugins that both apps have.
func (m *missed) compareSettings(recorded, playing *Header) {
	if recorded.Version < 3 {
		return
	}
	all := maps.Clone(recorded.settings)
	maps.Copy(all, playing.settings)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		owns := func(plugin string) bool { return strings.HasPrefix(path+".", plugin+".") }
		was, is := recorded.settings[path], playing.settings[path]
		if was != is && slices.ContainsFunc(recorded.Plugins, owns) && slices.ContainsFunc(playing.Plugins, owns) {
			const unset = "the default"
			m.add(fmt.Sprintf("a run with the setting %#.200q at %#q (it was %#.200q)", path, cmp.Or(is, unset), cmp.Or(was, unset)))
		}
	}
}
