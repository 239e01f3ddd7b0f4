package replay

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/tactus/tactus/internal/guard"
)

// maxName bounds the names by which a recording knows the app's own values.
const maxName = 255

func mustBeNewName[V any](what, name string, taken map[string]V) {
	if name == "" || len(name) > maxName {
		panic(fmt.Sprintf("tactus: a %s with a name of %d bytes; it must have from 1 to %d", what, len(name), maxName))
	}
	if _, ok := taken[name]; ok {
		panic(fmt.Sprintf("tactus: there is a %s named %q already; give each its own name", what, name))
	}
}

// decodeFunc turns a recorded value into the call of its handler.
type decodeFunc func(data []byte) (handle func(), err error)

func newDecoder[T any](what, name string, handler func(T)) decodeFunc {
	return func(data []byte) (func(), error) {
		var v T
		if err := fromJSON(data, &v); err != nil {
			return nil, fmt.Errorf("tactus: a %s %q does not decode from JSON: %w", what, name, err)
		}
		return func() { handler(v) }, nil
	}
}

// fromJSON decodes what exactJSON made into what v points to.
func fromJSON(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // or a field renamed since the recording would play as zero
	if err := guard.Try(func() error { return decoder.Decode(v) }); err != nil || !decoder.More() {
		return err
	}
	var zones []zoneJSON
	err := decoder.Decode(&zones)
	setZones(v, len(zones), func(n int, t time.Time) *time.Location {
		return zone{zones[n].Name, zones[n].Abbreviation, zones[n].Offset}.locate(t)
	})
	return err
}

// exactJSON encodes what v points to, and fails unless that decodes to an equal value.
func exactJSON(v any, maxBytes int) (data []byte, err error) {
	value := reflect.ValueOf(v).Elem()
	if err := guard.Try(func() error { data, err = json.Marshal(value.Interface()); return err }); err != nil {
		return nil, err
	}
	back := reflect.New(value.Type()).Interface()
	err = fromJSON(data, back)
	if times := timesOf(v); len(times) > 0 {
		setZones(back, len(times), func(n int, _ time.Time) *time.Location { return times[n].Location() })
		zones := make([]zoneJSON, len(times))
		for i, t := range times {
			z := zoneOf(t)
			zones[i] = zoneJSON{z.name, z.abbreviation, z.offset}
		}
		list, _ := json.Marshal(zones) // which cannot fail for these
		data = append(append(data, '\n'), list...)
	}
	switch {
	case len(data) > maxBytes:
		return nil, fmt.Errorf("it takes %d bytes as JSON, and the most is %d", len(data), maxBytes)
	case err != nil || !reflect.DeepEqual(v, back):
		return nil, errors.New("it does not come back from JSON unchanged")
	}
	return data, nil
}

// unexportedField names a field that JSON would silently leave out of a t.
func unexportedField(t reflect.Type, seen map[reflect.Type]bool) string {
	methods := reflect.PointerTo(t)
	if seen[t] || methods.Implements(reflect.TypeFor[json.Marshaler]()) || methods.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return ""
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return unexportedField(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name == "_" || field.Tag.Get("json") == "-" {
				continue
			}
			if !field.IsExported() && (!field.Anonymous || field.Type.Kind() != reflect.Struct) {
				return field.Name
			}
			if inner := unexportedField(field.Type, seen); inner != "" {
				return field.Name + "." + inner
			}
		}
	}
	return ""
}
