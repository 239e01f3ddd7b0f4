//go:build !js

package project

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/tactus/tactus"

// list runs go list, and returns the words of each line with the module's path
// cut to "tactus".
func list(t *testing.T, args ...string) (lines [][]string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	command.Dir = root
	out, err := command.Output()
	require.NoError(t, err)
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "tactus")) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func imports(t *testing.T, pattern string) [][]string {
	t.Helper()
	return list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, pattern)
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{
		"tactus/internal/", "tactus/adaptive", "tactus/motion", "tactus/scene", "tactus/predict", "tactus/app",
		"tactus/plugins/time", "tactus/plugins/", "tactus/config", "tactus/hosts/", "tactus/",
	}
	rootLayer := slices.Index(layers, "tactus/config") // the root package stands beside config
	layerOf := func(path string) int {
		if path == "tactus" {
			return rootLayer
		}
		return slices.IndexFunc(layers, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
	}
	for _, line := range imports(t, "./...") {
		for _, imported := range line[1:] {
			assert.LessOrEqual(t, layerOf(imported), layerOf(line[0]), "%s imports %s", line[0], imported)
		}
	}
}

func TestAdaptiveIsPure(t *testing.T) {
	assertPure(t, "adaptive", "cmp", "errors", "fmt", "math", "slices", "time")
}

func TestMotionAndSceneArePure(t *testing.T) {
	assertPure(t, "motion", "cmp", "fmt", "math", "strconv", "strings", "time")
	assertPure(t, "scene", "cmp", "errors", "fmt", "image/color", "iter", "math", "slices")
}

func TestPredictIsPure(t *testing.T) {
	assertPure(t, "predict", "cmp", "math", "slices", "time")
}

// assertPure checks that a package reads no clock, starts no goroutine, and imports
// only what is allowed, and helpers that are pure too.
func assertPure(t *testing.T, dir string, allowed ...string) {
	t.Helper()
	for _, imported := range imports(t, "./"+dir)[0][1:] {
		if helper, ok := strings.CutPrefix(imported, "tactus/internal/"); ok {
			assertPure(t, "internal/"+helper, append(allowed, "strconv", "strings", "unicode", "unicode/utf8")...)
		} else {
			assert.Contains(t, allowed, imported, dir)
		}
	}
	assert.NotRegexp(t, `time\.(Now|Since|Until|Sleep|After|New)|\bgo (func|\w+[.(])`, sourceOf(t, dir))
}

// The UI plugins are the proof that an outside plugin can do what a built-in one does,
// but for the hooks of playback and of the tools.
func TestTheUIPluginsUseOnlyThePublicAPI(t *testing.T) {
	for _, plugin := range []string{"scope", "anim", "budget"} {
		for _, imported := range imports(t, "./plugins/"+plugin)[0][1:] {
			if imported != "tactus/internal/seam" {
				assert.NotContains(t, imported, "/internal/", plugin)
			}
		}
	}
}

func TestAPluginImportsOnlyThePluginsThatItDeclares(t *testing.T) {
	plugins := imports(t, "./plugins/...")
	require.NotEmpty(t, plugins)
	for _, line := range plugins {
		source := sourceOf(t, strings.TrimPrefix(line[0], "tactus/"))
		for _, imported := range line[1:] {
			if name, ok := strings.CutPrefix(imported, "tactus/plugins/"); ok {
				declaration := regexp.MustCompile(`(, |Optional\()` + name + `(plugin)?\.Plugin[,)]`)
				lookups := regexp.MustCompile(`app\.Require\([^)]*\)`)
				assert.True(t, declaration.MatchString(lookups.ReplaceAllString(source, "")), "%s imports %s but does not declare it", line[0], name)
			}
		}
	}
}

func TestTheRootPackageLinksNothingHeavy(t *testing.T) {
	for _, line := range list(t, "-deps", ".") {
		assert.NotRegexp(t, `yaml|cron|tcell|opentelemetry|^net/http$|^testing$|testify`, line[0])
	}
	assert.NotContains(t, read(t, root, "go.mod"), "replace")
}

// sourceOf returns a package's code without its tests and comments.
func sourceOf(t *testing.T, dir string) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(root, dir, "*.go"))
	require.NoError(t, err)
	var source strings.Builder
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			source.WriteString(read(t, file))
		}
	}
	return regexp.MustCompile(`(?m)//.*$`).ReplaceAllString(source.String(), "")
}
