package config

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func TestSlipsAreNamedOnTheirOwnLine(t *testing.T) {
	const space, comment = "this line has a no-break", "// starts no comment"
	for text, want := range map[string]string{
		"time:\n  maxFps:\u00a060\n  idleFps: 10":                   "2: " + space,
		"time:\r\n  idleFps: 10\r\n  maxFps:\u202f60\r\n":           "3: " + space,
		"time:\n\u00a0\u00a0maxFps: 60":                             "2: " + space,
		"time: {maxFps:\u00a060, idleFps:\u00a010}":                 "1: " + space,
		"arena:\n  peerIds:\n  -\u00a0a\n  - b":                     "3: " + space,
		"// the loop\ntime:\n  maxFps: 60":                          "1: " + comment,
		"\ufeff// the loop\ntime:\n  maxFps: 60":                    "1: " + comment,
		"time:\n  // note: don't raise it\n  maxFps: 60":            "2: " + comment,
		"time:\n  maxFps: 60 // the cap":                            "2: " + comment,
		"{\n\"arena\": {\"title\": \"a // b\"}, // c\n\"time\":{}}": "2: " + comment,
		"/* the loop */\ntime:\n  maxFps: 60":                       "1: /* starts no comment",
		"time:\n  maxFps: 60 /* the cap */":                         "2: /* starts no comment",
		"time:\n  maxFps:90\n  idleFps: 10":                         "2: a colon needs a space",
		"# settings\n%YAML 1.2\n---\ntime: {}":                      "2: this %YAML line names a version",
	} {
		got := faults(t, file(text))
		if assert.Len(t, got, 1, text) {
			assert.Contains(t, got[0], "app.yaml:"+want, text)
		}
	}
}

func TestASlipHidesNoOtherFault(t *testing.T) {
	got := faults(t, file("time:\n  maxFps:\u00a060\n  idelFps: 10"))
	require.Len(t, got, 2)
	assert.Contains(t, got[1], `app.yaml:3: unknown key "idelFps"`)
}

func TestTextThatLooksLikeASlipIsText(t *testing.T) {
	const text = "arena:\n  title: a // b:\u00a0c\n  homeUrl: https://example.com\n"
	assert.Equal(t, "a // b:\u00a0c", mustLoad(t, file(text)).arena.Title)
	got := faults(t, file(text+"  small: many"))
	require.Len(t, got, 1)
	assert.True(t, strings.HasPrefix(got[0], "app.yaml:4: arena.small"), got[0])
}

func TestASectionThatBeginsWithXHoldsAnchors(t *testing.T) {
	got := mustLoad(t, file("x-common: &c {maxFps: 30}\nX-Notes: [any, thing]\ntime: {<<: *c, idleFps: 5}"))
	assert.Equal(t, []float64{30, 5}, []float64{got.time.MaxFPS, got.time.IdleFPS})
	assert.Contains(t, faults(t, file("time: {x-cap: 1}"))[0], `unknown key "x-cap"`)

	ray := holder[struct{ Power int }]("x-ray", nil)
	a, err := app.New(app.Config{Plugins: []app.Plugin{ray}, Settings: []app.Setting{file("x-ray: {power: 3}")}})
	require.NoError(t, err)
	assert.Equal(t, 3, app.Require(a, ray).Power)
}

func TestAnUnknownZonePointsToTzdata(t *testing.T) {
	assert.Contains(t, faults(t, file("arena: {zone: Mars/Olympus}"))[0], "time/tzdata")
}
