//go:build !js

package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../.."

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func pages(t *testing.T) (paths []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if entry != nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".md") {
			paths = append(paths, path)
		}
		return err
	}))
	require.NotEmpty(t, paths)
	return paths
}

// codeLines returns the lines that are not blank, with white space folded.
func codeLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			lines = append(lines, strings.Join(fields, " "))
		}
	}
	return lines
}

func TestGoSnippetsComeFromCompiledCode(t *testing.T) {
	snippet := regexp.MustCompile("(?s)(?:<!-- from: (\\S+) -->\n)?```go\n(.*?)```")
	for _, page := range pages(t) {
		for _, match := range snippet.FindAllStringSubmatch(read(t, page), -1) {
			if !assert.NotEmpty(t, match[1], "%s: put <!-- from: FILE --> before\n%s", page, match[2]) {
				continue
			}
			source := codeLines(read(t, root, match[1]))
			for _, line := range codeLines(match[2]) {
				at := slices.Index(source, line)
				if !assert.GreaterOrEqual(t, at, 0, "%s: %q is not in %s, or is out of order", page, line, match[1]) {
					break
				}
				source = source[at+1:]
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):# ]*)(?:#([^)]+))?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\w -]`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || match[2] == "" {
				continue
			}
			var anchors []string
			for _, h := range heading.FindAllStringSubmatch(read(t, target), -1) {
				anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, match[2], page)
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	index := read(t, root, "docs", "README.md")
	docs, err := fs.Glob(os.DirFS(filepath.Join(root, "docs")), "*.md")
	require.NoError(t, err)
	require.NotEmpty(t, docs)
	for _, page := range docs {
		assert.True(t, page == "README.md" || strings.Contains(index, "("+page+")"), "docs/README.md does not link to %s", page)
	}
}

func TestEveryPublicPackageHasAnExample(t *testing.T) {
	hasExample := map[string]bool{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && regexp.MustCompile(`^(internal|testdata|examples?|bench|e2e|node_modules|\..+)$`).MatchString(entry.Name()) {
			return fs.SkipDir
		}
		if dir := filepath.Dir(path); strings.HasSuffix(path, ".go") {
			hasExample[dir] = hasExample[dir] || strings.Contains(read(t, root, path), "\nfunc Example")
		}
		return err
	}))
	require.Contains(t, hasExample, "plugins/time")
	for dir, has := range hasExample {
		assert.True(t, has, "the package in %s has no Example for pkg.go.dev", dir)
	}
}
