// Command typecheck reports the compile errors that the packages which match its arguments
// have on another system, given as its first argument, such as windows/amd64. Building them
// would tell no more of pure Go, and takes twenty times as long, nearly all of it for code
// that is not ours.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if log.SetFlags(0); len(os.Args) < 3 {
		log.Fatal("usage: typecheck OS/ARCH PATTERN...")
	}
	if err := check(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	DepOnly         bool
}

func check(target string, patterns []string) error {
	goos, goarch, _ := strings.Cut(target, "/")
	command := exec.Command("go", append([]string{"list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,DepOnly"}, patterns...)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"), os.Stderr
	text, err := command.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}

	var faults []error
	files, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); { // each comes after its imports
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		if p.ImportPath == "unsafe" {
			continue
		}
		syntax := make([]*ast.File, len(p.GoFiles))
		for i, name := range p.GoFiles {
			if syntax[i], err = parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return err
			}
		}
		config := types.Config{
			IgnoreFuncBodies: p.DepOnly,
			Sizes:            types.SizesFor("gc", goarch),
			Importer:         importer(func(path string) *types.Package { return checked[cmp.Or(p.ImportMap[path], path)] }),
			Error:            func(err error) { faults = append(faults, err) },
		}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, files, syntax, nil) // Error has heard of it
	}
	return errors.Join(faults...)
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }
