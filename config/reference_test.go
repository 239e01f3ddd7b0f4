package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/budget"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/health"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/metrics"
	"github.com/tactus/tactus/plugins/netplay"
	"github.com/tactus/tactus/plugins/profile"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/rewind"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	"github.com/tactus/tactus/plugins/thermal"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// These tests keep the tables of keys in docs/configuration.md true.

var builtIn = []app.Plugin{
	timeplugin.Plugin, lifecycle.Plugin, clockplugin.Plugin, input.Plugin, fixedstep.Plugin, schedule.Plugin, health.Plugin,
	thermal.Plugin, assets.Plugin, cues.Plugin, game.Plugin, replay.Plugin, profile.Plugin, metrics.Plugin,
	inspect.Plugin, scope.Plugin, anim.Plugin, budget.Plugin, rewind.For(someGame), netplay.For(someGame),
}

var someGame = game.Define("some", game.Game[int, any]{})

type row struct{ preset, allowed string }

// reference returns the page's rows by plugin and key.
func reference(t *testing.T) map[string]map[string]row {
	t.Helper()
	page, err := os.ReadFile("../docs/configuration.md")
	require.NoError(t, err)
	plugins := make(map[string]map[string]row)
	for _, part := range strings.Split(string(page), "\n### ")[1:] {
		rows := make(map[string]row)
		for _, cells := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|(.*?)\\|(.*?)\\|").FindAllStringSubmatch(part, -1) {
			rows[cells[1]] = row{preset: strings.Trim(cells[2], " `"), allowed: strings.TrimSpace(cells[3])}
		}
		plugins[strings.Fields(part)[0]] = rows
	}
	return plugins
}

// leaf is one key of a built-in plugin, at its default.
type leaf struct {
	plugin, key string
	value       reflect.Value
	shape       *shape
}

// withBuiltIn builds no plugin: edit sees their sections, and then New fails.
func withBuiltIn(edit func([]*app.Section)) {
	_, _ = app.New(app.Config{Plugins: builtIn, Settings: []app.Setting{app.ConfigureAll(func(sections []*app.Section) error {
		edit(sections)
		return errWrong
	})}})
}

func leaves() (all []leaf) {
	var walk func(leaf)
	walk = func(l leaf) {
		if !l.shape.isBlock() {
			all = append(all, l)
			return
		}
		for _, f := range l.shape.fields {
			walk(leaf{l.plugin, joinPath(l.key, f.key), l.value.FieldByIndex(f.index), f.shape})
		}
	}
	withBuiltIn(func(sections []*app.Section) {
		for i, f := range rootOf(sections).fields {
			if f.key != someGame.Name() {
				walk(leaf{plugin: f.key, value: sections[i].Value(), shape: f.shape})
			}
		}
	})
	return all
}

func (l leaf) accepts(text string) (ok bool) {
	withBuiltIn(func(sections []*app.Section) {
		ok = decodeEnv([]string{variableName([]string{l.plugin, l.key}) + "=" + text}, sections) == nil
		for _, s := range sections {
			if config, validates := s.Value().Interface().(interface{ Validate() error }); validates {
				ok = ok && config.Validate() == nil
			}
		}
	})
	return ok
}

// beside returns the value just below (-1) or above (+1) a bound.
func (l leaf) beside(t *testing.T, bound string, side int) string {
	t.Helper()
	if l.shape.scalar.isDuration {
		d, err := time.ParseDuration(bound)
		require.NoError(t, err)
		return (d + time.Duration(side)).String()
	}
	number, err := strconv.ParseFloat(bound, 64)
	require.NoError(t, err)
	if l.value.CanFloat() {
		return fmt.Sprint(number + float64(side)/10_000)
	}
	return fmt.Sprint(number + float64(side))
}

func TestEveryPluginIsInTheReference(t *testing.T) {
	sources, err := filepath.Glob("../plugins/*/*.go")
	require.NoError(t, err)
	require.NotEmpty(t, sources)
	plugins := reference(t)
	for _, source := range sources {
		name := filepath.Base(filepath.Dir(source))
		require.Contains(t, plugins, name, "give it a heading in docs/configuration.md")
		require.True(t, slices.ContainsFunc(builtIn, func(p app.Plugin) bool { return p.Name() == name }), "add %s to builtIn", name)
	}
	assert.Len(t, plugins, len(builtIn))
}

func TestTheReferenceHasEveryKeyAndItsDefault(t *testing.T) {
	want, got := make(map[string]string), make(map[string]string)
	for _, l := range leaves() {
		want[l.plugin+"."+l.key] = "in code"
		if n := new(encoder).value(l.value, l.shape, ""); n != nil {
			want[l.plugin+"."+l.key] = n.Value
		}
	}
	for plugin, rows := range reference(t) {
		for key, r := range rows {
			if got[plugin+"."+key] = r.preset; r.allowed == "in code" {
				got[plugin+"."+key] = r.allowed
			}
		}
	}
	assert.Equal(t, want, got)
}

var rangeForm = regexp.MustCompile("^(?:`([^`]+)`, or )?(above |at least )?`([^`]+)`(?: to (under )?`([^`]+)`)?$")

// A range that is written with code spans is tried at its edges.
func TestTheReferencesRangesAreThoseThatHold(t *testing.T) {
	plugins := reference(t)
	for _, l := range leaves() {
		rows := plugins[l.plugin]
		allowed := rows[l.key].allowed
		if !strings.Contains(allowed, "`") {
			continue
		}
		parts := rangeForm.FindStringSubmatch(allowed)
		if parts == nil {
			assert.Equal(t, l.shape.scalar.allowed, strings.ReplaceAll(allowed, "`", ""), "%s.%s", l.plugin, l.key)
			continue
		}
		expect := func(text string, want bool) {
			assert.Equal(t, want, l.accepts(text), "%s.%s is %s, and %s was tried", l.plugin, l.key, allowed, text)
		}
		edge := func(bound string, outward int, included bool) {
			if other, isKey := rows[bound]; isKey {
				bound = other.preset
				if bound == "0" { // an unset maxFps
					bound = "60"
				}
			}
			expect(l.beside(t, bound, -outward), true)
			expect(bound, included)
			expect(l.beside(t, bound, outward), false)
		}
		if off := parts[1]; off != "" {
			expect(off, true)
		}
		edge(parts[3], -1, parts[2] != "above ")
		switch {
		case parts[5] != "":
			edge(parts[5], +1, parts[4] == "")
		case l.shape.scalar.isDuration:
			expect("10000h", true)
		default:
			expect("2e9", true)
		}
	}
}

func TestTheInputSizeIsAsTheReferenceSays(t *testing.T) {
	for size, want := range map[string]bool{
		"{width: 0.001, height: 1e9}": true, "{width: 0.0009, height: 1}": false, "{width: 1, height: 2e9}": false, "{width: 1}": false,
	} {
		assert.Equal(t, want, leaf{plugin: "input"}.accepts(size), size)
	}
}

func TestTheBuiltInPluginsPrintAndReadBack(t *testing.T) {
	var text []byte
	var printErr, readErr error
	var before, after []any
	withBuiltIn(func(sections []*app.Section) {
		text, printErr = encode(sections)
		for _, s := range sections {
			before = append(before, s.Value().Interface())
			s.Value().SetZero()
		}
		readErr = decodeFile("printed.yaml", text, sections)
		for _, s := range sections {
			after = append(after, s.Value().Interface())
		}
	})
	require.NoError(t, printErr)
	require.NoError(t, readErr)
	require.Len(t, after, len(builtIn)+1, "the game that rewind and netplay depend on has a section too")
	assert.Equal(t, before, after)
}
