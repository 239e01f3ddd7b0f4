//go:build !js

package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryExportedFunctionSaysWhichGoroutineMayCallIt(t *testing.T) {
	private := []string{".git", "internal", "examples", "example", "bench", "e2e", "testdata", "node_modules"}
	says := regexp.MustCompile(`(?i)owner only|(any|one|calling) goroutine`)
	checked := 0
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(private, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && isAPI(fn) {
				checked++
				comment := strings.Join(strings.Fields(fn.Doc.Text()), " ")
				assert.True(t, says.MatchString(comment), "%s: %s", path, fn.Name)
			}
		}
		return nil
	}))
	assert.Greater(t, checked, 200)
}

// isAPI leaves out the methods of private types, and those that only print.
func isAPI(fn *ast.FuncDecl) bool {
	exported := fn.Name.IsExported() && !slices.Contains([]string{"String", "Error", "Unwrap"}, fn.Name.Name)
	if fn.Recv != nil {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return exported && name.IsExported()
			}
		}
	}
	return exported
}
