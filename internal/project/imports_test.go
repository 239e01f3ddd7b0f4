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
	layers := []string{"tactus/internal/", "tactus/adaptive", "tactus/app", "tactus/plugins/time", "tactus/plugins/", "tactus/config", "tactus/hosts/", "tactus/"}
	const rootLayer = 5 // the root package stands beside config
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
	assert.Subset(t, []string{"cmp", "errors", "fmt", "math", "slices", "time"}, imports(t, "./adaptive")[0][1:])
	assert.NotRegexp(t, `time\.(Now|Since|Until|Sleep|After|New)|\bgo (func|\w+[.(])`, sourceOf(t, "adaptive"))
}

func TestAPluginImportsOnlyThePluginsThatItDeclares(t *testing.T) {
	plugins := imports(t, "./plugins/...")
	require.NotEmpty(t, plugins)
	for _, line := range plugins {
		source := sourceOf(t, strings.TrimPrefix(line[0], "tactus/"))
		for _, imported := range line[1:] {
			if name, ok := strings.CutPrefix(imported, "tactus/plugins/"); ok {
				declaration := regexp.MustCompile(`, ` + name + `(plugin)?\.Plugin[,)]`)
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
