package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestAllFaultsComeAtOnceWithTheirLines(t *testing.T) {
	assert.Equal(t, []string{
		`app.yaml:3: unknown key "idelFps" in time (did you mean idleFps?); the keys are maxFps, idleFps, maxDelta, idleAfter, sleepWhenIdle, adaptive, pacing and maxPosts`,
		`app.yaml:4: time.maxDelta is "50"; it must be a duration with a unit, such as 50ms, 2s or 1m30s`,
		`app.yaml:5: time.pacing is "spinn"; it must be precise, spin or portable (did you mean spin?)`,
		`app.yaml:6: time.maxDelta is a duplicate, set already on line 4; remove one of the two`,
		`app.yaml:9: unknown section "arnea" (did you mean arena?); the plugins in this app are time and arena`,
		`app.yaml:2: plugin "time": config: MaxFPS is 5000; it must be from 1 to 1000`,
		`app.yaml:8: plugin "time": config: Adaptive.Busy is 2; it must be above 0 and at most 1`,
	}, faults(t, file(`time:
  maxFps: 5000
  idelFps: 20
  maxDelta: 50
  pacing: spinn
  max_delta_ms: 50
  adaptive:
    busy: 2
arnea: {}
`)))
}

func TestEachFaultSaysWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"time: {maxPosts: 59.94}":            `time.maxPosts is "59.94"; it must be a whole number`,
		"time: {maxPosts: 0644}":             `it must be written with no leading 0, or with 0o if it is octal`,
		`time: {maxFps: "59,94"}`:            `time.maxFps is "59,94"; it must be a number, such as 60 or 59.94`,
		"time: {maxFps: }":                   `time.maxFps is empty; it must be a number`,
		"time: {maxFps: [60]}":               `time.maxFps is a list; it must be a number`,
		"time: {maxFps: 1e999}":              `it must be nearer to 0`,
		"time: {maxFps: .nan}":               `MaxFPS is NaN; it must be from 1 to 1000`,
		"time: {maxFps: !env FPS}":           `time.maxFps has the tag "!env"`,
		"time: {maxFpsMs: 5}":                `unknown key "maxFpsMs" in time (did you mean maxFps?)`,
		"time: {maxFps:60}":                  `unknown key "maxFps:60" in time (a colon needs a space after it)`,
		"time: {idleAfter: 0}":               `it must be a duration with a unit`,
		"time: {idleAfter: 1 5s}":            `it must be a duration with a unit`,
		"time: {idleAfterMs: soon}":          `it must be a number of milliseconds`,
		"time: {idleAfterMs: 1e30}":          `it must be a number of milliseconds`,
		"time: {sleepWhenIdle: maybe}":       `it must be true or false`,
		"time: {pacing: 1}":                  `it must be precise, spin or portable`,
		"time: {adaptive: true}":             `time.adaptive is "true", but has no floor; give the lowest rate that it may choose, as in {floor: 30}`,
		"time: {adaptive: 60}":               `it must be false, or a block of keys such as {floor: 30}`,
		"time: {floor: 60}":                  `(did you mean time: {adaptive: {floor: …}}?)`,
		"time: false":                        `time is "false"; it must be a block of "key: value" lines; the keys are maxFps,`,
		"maxFps: 60":                         `unknown section "maxFps" (did you mean time: {maxFps: …}?)`,
		"time.maxFps: 60":                    `(did you mean time: {maxFps: …}?)`,
		"{time: {}, Time: {}}":               `time is a duplicate`,
		"{[a]: 1}":                           `a key is a list; it must be a name`,
		"time: {<<: 5}":                      `it must be the alias of a block of keys`,
		"- time":                             `the content is a list; it must be sections under the plugins' names`,
		"arena: {small: 128}":                `it must be a whole number from -128 to 127`,
		"arena: {seed: -1}":                  `it must be a whole number from 0 to 18446744073709551615`,
		"arena: {rank: boss}":                `it must be unranked, Guest or GameMaster`,
		"arena: {alarms: [5]}":               `arena.alarms[0] is "5"; it must be a duration with a unit`,
		"arena: {opens: 01/02/2024}":         `it must be a date, or a time with its zone`,
		"arena: {opens: 2024-01-02 10:00}":   `it must be a date, or a time with its zone`,
		"arena: {zone: Mars/Olympus}":        `it must be a time zone that this machine knows`,
		"arena: {addr: nowhere}":             `arena.addr is "nowhere"; not an ip:port`,
		"arena: {size: [1]}":                 `arena.size is a list of 1; it must be a list of 2`,
		"arena: {peerIds: a}":                `it must be a list, such as [a, b]`,
		"arena: {scores: [a]}":               `it must be a block of "name: value" lines`,
		"arena: {scores: {a: 1, a: 2}}":      `arena.scores[a] is a duplicate`,
		"arena: {byWeather: {fog: {}}}":      `a name in arena.byWeather is "fog"; it must be clear, light rain or null`,
		"arena: {rooms: [{}, {sise: 1}]}":    `unknown key "sise" in arena.rooms[1] (did you mean size?); the keys are name and size`,
		"arena: {onJoin: x}":                 `arena.onJoin can only be set in code`,
		"arena: {files: x}":                  `arena.files can only be set in code`,
		"arena: {logger: {}}":                `arena.logger can only be set in code`,
		"arena: {secret: x}":                 `unknown key "secret"`,
		"arena: {unexported: 1}":             `unknown key "unexported"`,
		`arena: {scores: {"\e[2J\n": many}}`: `arena.scores["\x1b[2J\n"] is "many"`,
	} {
		got := faults(t, file("\n"+text))
		if assert.Len(t, got, 1, text) {
			assert.Regexp(t, `^app\.yaml:2: `, got[0])
			assert.Contains(t, got[0], want)
			assert.NotRegexp(t, `float64|int\d|uint|struct|time\.Duration|Config\b|!!`, got[0])
		}
	}
}

func TestBrokenTextIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"time:\n\tmaxFps: 60":                `^app.yaml:2: this is not valid YAML: .*indent with spaces, not tabs`,
		"time:\n  maxFps: 60\n idleFps: 1":   `^app.yaml:3: this is not valid YAML`,
		"arena:\n  title: \"open\n\n":        `^app.yaml:4: this is not valid YAML: .* from line 2`,
		"time: {}\n---\narena: {}":           `^app.yaml:2: a second document starts here`,
		"arena:\n\n  title: caf\xe9 au lait": `^app.yaml:3: this is not plain text .*save it as UTF-8`,
		"time:\n  maxFps: *fps":              `^app.yaml:2: this is not valid YAML: .*fps`,
	} {
		assert.Regexp(t, want, faults(t, file(text))[0])
	}
}

func TestValidatesFaultsGetTheLineThatSetTheValue(t *testing.T) {
	got := faults(t, file(`arena:
  rooms:
    - name: hall
      size: -1
    - {size: 13}
  lobby:
    size: -2`))
	require.Len(t, got, 3)
	for i, line := range []int{4, 5, 7} {
		assert.Regexp(t, fmt.Sprintf(`^app\.yaml:%d: plugin "arena"`, line), got[i])
	}
}

func TestAFileIsNotBlamedForWhatCodeSet(t *testing.T) {
	spoil := timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.Adaptive.Busy = 5000, 2 })
	for _, got := range [][]string{
		faults(t, file("time: {maxFps: 30}"), spoil),
		faults(t, spoil, file("time: {adaptive: {floor: 30}}")),
	} {
		assert.NotContains(t, strings.Join(got, "\n"), "app.yaml")
	}
}

func TestAFloodOfFaultsIsCounted(t *testing.T) {
	got := faults(t, file(strings.Repeat(strings.Repeat("k", 500)+": 1\n", 150)))
	require.Len(t, got, maxFaults+1)
	assert.Equal(t, "and 50 more faults", got[maxFaults])
	assert.Less(t, len(got[0]), 200)
}
