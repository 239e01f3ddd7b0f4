// Command apilist prints the exported API of the packages that match its arguments, a
// line for each name. It leaves out commands, examples and internal packages.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/tactus/tactus"

var private = regexp.MustCompile(`/(internal|examples?)(/|$)`)

func main() {
	if err := list(os.Stdout, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Export string
	DepOnly            bool
}

func goList(flags, patterns []string) ([]byte, error) {
	command := exec.Command("go", slices.Concat([]string{"list"}, flags, patterns)...)
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	return text, nil
}

func list(out io.Writer, patterns []string) error {
	// The packages are picked first, so that nothing is compiled only to be left out.
	text, err := goList([]string{"-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`}, patterns)
	public := slices.DeleteFunc(strings.Fields(string(text)), private.MatchString)
	if err != nil || len(public) == 0 {
		return err
	}
	if text, err = goList([]string{"-deps", "-export", "-json=ImportPath,Export,DepOnly"}, public); err != nil {
		return err
	}
	exports := make(map[string]string)
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		exports[p.ImportPath] = p.Export
		if p.DepOnly || p.Export == "" {
			continue
		}
		pkg, err := packages.Import(p.ImportPath)
		if err != nil {
			return err
		}
		dir := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module), "/"), "tactus")
		for _, line := range describe(pkg) {
			fmt.Fprintf(out, "%s: %s\n", dir, line)
		}
	}
	return nil
}

// lister collects the lines of one package.
type lister struct {
	pkg   *types.Package
	lines []string
}

func describe(pkg *types.Package) []string {
	l := lister{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			l.add("%s const %s = %s", name, l.text(object.Type()), object.Val().ExactString())
		case *types.Var:
			l.add("%s var %s", name, l.text(object.Type()))
		case *types.Func:
			l.add("%s %s", name, l.text(object.Type()))
		case *types.TypeName:
			l.addType(object)
		}
	}
	return l.lines
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *lister) text(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == l.pkg {
			return ""
		}
		return other.Name()
	})
}

func (l *lister) addType(object *types.TypeName) {
	name, t := object.Name(), types.Unalias(object.Type())
	parameters := strings.TrimPrefix(l.text(object.Type()), name)
	if object.IsAlias() {
		l.add("%s type%s = %s", name, parameters, l.text(t))
		// Another package lists the members, unless that is internal.
		if named, ok := t.(*types.Named); !ok || named.Obj().Pkg() == nil || !private.MatchString(named.Obj().Pkg().Path()) {
			return
		}
	} else if _, ok := t.Underlying().(*types.Struct); ok {
		kind := "struct"
		if types.Comparable(t) {
			kind = "comparable struct"
		}
		l.add("%s type%s %s", name, parameters, kind)
	} else {
		l.add("%s type%s %s", name, parameters, l.text(t.Underlying()))
	}
	l.addFields(name, t)
	l.addMethods(name, t)
}

// addFields includes those that an unexported embedded struct promotes.
func (l *lister) addFields(name string, t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		switch field := s.Field(i); {
		case field.Exported() && field.Embedded():
			l.add("%s.%s embedded %s", name, field.Name(), l.text(field.Type()))
		case field.Exported():
			l.add("%s.%s field %s", name, field.Name(), strings.TrimSpace(l.text(field.Type())+" "+s.Tag(i)))
		case field.Embedded():
			l.addFields(name, field.Type())
		}
	}
}

// addMethods leaves out those of exported embedded fields, which their own types list.
func (l *lister) addMethods(name string, t types.Type) {
	onValue := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		object, path := method.Obj(), method.Index()
		if !object.Exported() || len(path) > 1 && t.Underlying().(*types.Struct).Field(path[0]).Exported() {
			continue
		}
		receiver := "method"
		if onValue.Lookup(object.Pkg(), object.Name()) == nil {
			receiver = "pointer method"
		}
		l.add("%s.%s %s%s", name, object.Name(), receiver, strings.TrimPrefix(l.text(method.Type()), "func"))
	}
}
