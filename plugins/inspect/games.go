package inspect

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// The limits of a game's state on the page.
const (
	maxElements = 20  // of one slice or map
	maxDepth    = 8   // which also ends a ring of pointers
	maxText     = 200 // characters of one value
	maxMapKeys  = 1000
)

type gameSurvey struct {
	Name        string
	Step        uint64
	Diagnostics string
	State       []row

	// The rest needs the rewind plugin.
	HasPast, Held bool
	First, Last   uint64
	Changes       []seam.Change // of Step
	NoChanges     string        // why they are not known
}

// surveyGame takes the game's last survey too, or the zero value.
func surveyGame(g *seam.GameTools, last gameSurvey) gameSurvey {
	s := gameSurvey{Name: g.Name, Step: g.Step(), Diagnostics: g.Diagnostics(), State: outlineOf(g.State())}
	if g.Past == nil {
		return s
	}
	s.HasPast, s.Held = true, g.Past.Held()
	s.First, s.Last = g.Past.Range()
	// Working out a step's changes runs steps again, so it is done once, for a step that is held.
	if !s.Held {
		return s
	}
	if last.Held && last.Step == s.Step && last.Last == s.Last && slices.Equal(last.State, s.State) {
		s.Changes, s.NoChanges = last.Changes, last.NoChanges
		return s
	}
	changes, err := g.Past.Changes(s.Step)
	if err != nil {
		s.NoChanges = err.Error()
	}
	s.Changes = changes[:min(len(changes), maxRows)]
	return s
}

// outlineOf lists a state's fields, as far as the limits allow.
func outlineOf(state any) []row {
	var o outline
	o.add("state", reflect.ValueOf(state), 0)
	return o
}

type outline []row

func (o *outline) add(name string, v reflect.Value, depth int) {
	if len(*o) >= maxRows {
		if len(*o) == maxRows {
			*o = append(*o, row{Detail: "and more"})
		}
		return
	}
	for hops := 0; hops < maxDepth && (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil() && !isShared(v); hops++ {
		v = v.Elem()
	}
	text, whole := brief(v, 0)
	*o = append(*o, row{Depth: depth, Name: name, Detail: text})
	if whole || depth == maxDepth {
		return
	}
	switch v.Kind() { //nolint:exhaustive // the other kinds have nothing inside
	case reflect.Struct:
		for field, value := range v.Fields() {
			if isState(field) {
				o.add(field.Name, value, depth+1)
			}
		}
	case reflect.Slice, reflect.Array:
		for n := range min(v.Len(), maxElements) {
			o.add(fmt.Sprintf("[%d]", n), v.Index(n), depth+1)
		}
	case reflect.Map:
		o.addEntries(v, depth+1)
	}
}

// addEntries shows the first keys by their text. A map too large to sort shows only its length.
func (o *outline) addEntries(m reflect.Value, depth int) {
	if m.Len() > maxMapKeys {
		return
	}
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for key, value := range m.Seq2() {
		text, _ := brief(key, 0)
		entries = append(entries, entry{text, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(len(a.key), len(b.key)), cmp.Compare(a.key, b.key)) })
	for _, e := range entries[:min(len(entries), maxElements)] {
		o.add("["+e.key+"]", e.value, depth)
	}
}

// brief gives a value as one line, and reports whether that line says all there is.
func brief(v reflect.Value, depth int) (text string, whole bool) {
	switch v.Kind() { //nolint:exhaustive // the other kinds are numbers and booleans
	case reflect.Invalid:
		return "nil", true
	case reflect.String:
		return fmt.Sprintf("%.*q", maxText, v), true
	case reflect.Slice, reflect.Array, reflect.Map:
		return fmt.Sprintf("length %d", v.Len()), v.Len() == 0
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return "nil", true
		}
		return v.Type().String(), depth == 0
	case reflect.Struct:
		return briefStruct(v, depth)
	default:
		return fmt.Sprintf("%.*s", maxText, fmt.Sprint(v)), true
	}
}

// briefStruct puts a small struct, such as a vector, on one line.
func briefStruct(v reflect.Value, depth int) (text string, whole bool) {
	const maxFields, maxLine = 4, 60
	if v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface() {
		return fmt.Sprint(v), true
	}
	if v.NumField() > maxFields || depth > 0 {
		return "", false
	}
	var fields []string
	for field, value := range v.Fields() {
		if !isState(field) {
			continue
		}
		text, whole := brief(value, depth+1)
		if !whole {
			return "", false
		}
		fields = append(fields, field.Name+": "+text)
	}
	if text = "{" + strings.Join(fields, ", ") + "}"; len(text) > maxLine {
		return "", false
	}
	return text, true
}

func isState(field reflect.StructField) bool {
	return field.Name != "_" && field.Tag.Get("tactus") != "shared"
}

// isShared reports whether v points to something that is not the game's own. Another
// goroutine may be changing what has a lock, and a plugin holds config and input.
func isShared(v reflect.Value) bool {
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct {
		return false
	}
	t := v.Type().Elem()
	path, inModule := strings.CutPrefix(t.PkgPath(), "github.com/tactus/tactus")
	if inModule && (path == "" || path == "/app" || strings.HasPrefix(path, "/plugins/") && !strings.HasSuffix(path, "_test")) {
		return true
	}
	for field := range t.Fields() {
		if field.Type.PkgPath() == "sync" || field.Type.Kind() == reflect.Pointer && field.Type.Elem().PkgPath() == "sync" {
			return true
		}
	}
	return false
}
