package snapshot

import (
	"reflect"
	"strings"
	"unicode"
)

// This file says what is not state. Changing it changes hashes.

func classifyStruct(t reflect.Type) kind {
	switch pkg, name := t.PkgPath(), t.Name(); {
	case pkg == "sync" && name == "Map", pkg == "reflect", pkg == "weak", pkg == "sync/atomic" && strings.HasPrefix(name, "Pointer["):
		return kindOpaque
	case pkg == "sync", pkg == "syscall/js":
		return kindShared
	default:
		return kindStruct
	}
}

func (c *planner) classifyPointer(t reflect.Type) kind {
	switch elem := t.Elem(); {
	case elem == c.root: // The state is state, even if it holds a lock.
		return kindPointer
	case holdsLock(elem), c.isHandle(elem):
		return kindShared
	case t.Implements(reflect.TypeFor[error]()): // A copy of io.EOF would not be io.EOF.
		return kindConstant
	default:
		return kindPointer
	}
}

func isUniqueHandle(t reflect.Type) bool { return t.PkgPath() == "unique" }

// holdsLock reports whether a value contains a lock, a file or an unsafe pointer. It
// follows no pointer, or else a unit with a sprite would be no state either.
func holdsLock(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.UnsafePointer:
		return true
	case reflect.Array:
		return holdsLock(t.Elem())
	case reflect.Struct:
		if classifyStruct(t) != kindStruct || t.PkgPath() == "os" && t.Name() == "File" {
			return true
		}
		for f := range t.Fields() {
			if f.Tag.Get("tactus") != "shared" && holdsLock(f.Type) {
				return true
			}
		}
	}
	return false
}

// isHandle reports whether a type stands for something that its library keeps, such
// as a timer, a plugin, or an image whose lock lies in the library's internals.
func (c *planner) isHandle(t reflect.Type) bool {
	pkg := t.PkgPath()
	if t.Kind() != reflect.Struct || pkg == "" || pkg == c.root.PkgPath() {
		return false
	}
	if pkg == "time" {
		return t.Name() == "Location" || t.Name() == "Timer" || t.Name() == "Ticker"
	}
	var exports, hides, wraps bool
	for f := range t.Fields() {
		exports, hides = exports || f.IsExported(), hides || !f.IsExported()
		if f.Type.Kind() == reflect.Pointer {
			to := f.Type.Elem()
			wraps = wraps || strings.HasPrefix(to.PkgPath(), pkg+"/internal/") || to.PkgPath() == pkg && !isExported(to.Name()) && holdsLock(to)
		}
	}
	return isExported(t.Name()) && (wraps && !exports || hides && isPartOfAnApp(pkg))
}

func isPartOfAnApp(pkg string) bool {
	module := strings.TrimSuffix(reflect.TypeFor[plan]().PkgPath(), "/internal/snapshot")
	rest, ok := strings.CutPrefix(pkg, module)
	return ok && !strings.HasSuffix(rest, "_test") && (rest == "" || rest == "/app" || strings.HasPrefix(rest, "/plugins/") || strings.HasPrefix(rest, "/hosts/"))
}

func isExported(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 }
