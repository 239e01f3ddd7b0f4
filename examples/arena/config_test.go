package main

import (
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/examples/arena/world"
)

func TestTheSampleConfigHasEveryKeyAtItsDefault(t *testing.T) {
	printed := func(path string) string {
		var out strings.Builder
		cfg, err := appConfig(options{config: path}, slog.New(slog.DiscardHandler))
		require.NoError(t, err)
		cfg.Settings = append(cfg.Settings, config.Print(&out))
		a, err := tactus.New(cfg)
		require.NoError(t, err)
		require.NoError(t, a.Stop(t.Context()))
		return out.String()
	}
	defaults := printed("")
	assert.Equal(t, defaults, printed("arena.yaml"))

	sample, err := os.ReadFile("arena.yaml")
	require.NoError(t, err)
	for _, section := range []string{"server", "arena", "results", "report"} {
		block := regexp.MustCompile(`(?m)^` + section + `:\n( .*\n)+`).FindString(defaults)
		require.NotEmpty(t, block)
		for _, key := range regexp.MustCompile(`(?m)^ +(\w+:)`).FindAllStringSubmatch(block, -1) {
			assert.Contains(t, string(sample), " "+key[1])
		}
	}
}

func TestEveryWrongValueIsReportedWithItsLine(t *testing.T) {
	_, err := tactus.New(newSite(t).config(`server: {grace: -1s}
arena:
  roomSize: 0
  cores: -2
  world: {width: 1}
results: {file: ""}
report: {cron: often}`))
	for _, line := range []string{":1", ":3", ":4", ":5", ":6", ":7"} {
		assert.ErrorContains(t, err, "arena.yaml"+line)
	}
}

func TestEveryFaultOfAWorldIsNamed(t *testing.T) {
	require.NoError(t, checkWorld(world.Defaults()))
	cfg := world.Defaults()
	cfg.Width, cfg.CellSize, cfg.Gravity, cfg.Orbs = 100_000, 10, math.NaN(), -1
	for _, want := range []string{"World.CellSize", "65536 cells", "World.Gravity", "World.Orbs"} {
		assert.ErrorContains(t, checkWorld(cfg), want)
	}
}

func TestAResultsFileThatCannotBeWrittenFailsTheStart(t *testing.T) {
	s := newSite(t)
	s.results = filepath.Join(writeConfig(t, ""), "under-a-file")
	a, err := tactus.New(s.config(""))
	require.NoError(t, err)
	assert.ErrorContains(t, a.Start(t.Context()), "results.file cannot be written")
}
