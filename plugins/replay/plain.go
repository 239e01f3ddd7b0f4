package replay

import (
	"encoding"
	"encoding/json"
	"math"
	"math/bits"
	"reflect"
	"strings"
	"unicode/utf8"
)

// A plain value is one for which a copy is just what JSON would give back. A channel
// that records nothing delivers that copy, and leaves every other value to JSON.

// copyFunc copies from into the zero value to. It takes what the value would at most take
// as JSON from room, and reports false if the value is not plain after all.
type copyFunc func(to, from reflect.Value, room *int) bool

// plainCopier returns the function for a type, or nil if none of its values is sure to be
// plain. within holds the types that contain t: a value of a recursive type may have a cycle.
func plainCopier(t reflect.Type, within map[reflect.Type]bool) copyFunc {
	if within[t] || hasOwnJSON(t) {
		return nil
	}
	within[t] = true
	defer delete(within, t)
	switch {
	case isScalar(t):
		return copyScalar
	case t.Kind() == reflect.Struct:
		return structCopier(t, within)
	case t.Kind() == reflect.Map && !isPlainKey(t.Key()):
		return nil
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Slice, t.Kind() == reflect.Array, t.Kind() == reflect.Map:
		if elem := plainCopier(t.Elem(), within); elem != nil {
			return elem.container
		}
	}
	return nil
}

func isScalar(t reflect.Type) bool {
	return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Float64 || t.Kind() == reflect.String
}

func hasOwnJSON(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return t == reflect.TypeFor[json.Number]() ||
		p.Implements(reflect.TypeFor[json.Marshaler]()) || p.Implements(reflect.TypeFor[json.Unmarshaler]()) ||
		p.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func isPlainKey(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return !hasOwnJSON(t) && (zero.CanInt() || zero.CanUint() || t.Kind() == reflect.String)
}

func copyScalar(to, from reflect.Value, room *int) bool {
	const digitsPerBit, longestFloat, longestEscape = 0.302, 26, 6
	switch to.Set(from); {
	case from.CanInt():
		*room -= 4 + int(digitsPerBit*float64(bits.Len64(uint64(max(from.Int(), ^from.Int())))))
	case from.CanUint():
		*room -= 4 + int(digitsPerBit*float64(bits.Len64(from.Uint())))
	case from.CanFloat():
		*room -= longestFloat
		return !math.IsNaN(from.Float()) && !math.IsInf(from.Float(), 0)
	case from.Kind() == reflect.String:
		*room -= 3 + longestEscape*min(from.Len(), maxMessage)
		return utf8.ValidString(from.String())
	default:
		*room -= len("false,")
	}
	return true
}

// container copies a pointer, a slice, an array or a map, whose elements elem copies.
func (elem copyFunc) container(to, from reflect.Value, room *int) bool {
	t := from.Type()
	if *room -= len("null,"); t.Kind() != reflect.Array && from.IsNil() {
		return true
	}
	switch t.Kind() {
	case reflect.Pointer:
		if k := t.Elem().Kind(); (k == reflect.Pointer || k == reflect.Slice || k == reflect.Map) && from.Elem().IsNil() {
			return false // JSON has one null for both
		}
		to.Set(reflect.New(t.Elem()))
		return elem(to.Elem(), from.Elem(), room)
	case reflect.Map:
		to.Set(reflect.MakeMapWithSize(t, from.Len()))
		key, value, copied := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem(), reflect.New(t.Elem()).Elem()
		for entry := from.MapRange(); entry.Next(); to.SetMapIndex(key, copied) {
			key.SetIterKey(entry)
			value.SetIterValue(entry)
			copied.SetZero()
			if *room -= len(`""`); *room < 0 || !copyScalar(key, key, room) || !elem(copied, value, room) {
				return false
			}
		}
		return true
	case reflect.Slice:
		to.Set(reflect.MakeSlice(t, from.Len(), from.Len()))
		if t.Elem().Kind() == reflect.Uint8 {
			*room -= 4 + reflect.Copy(to, from)/3*4 // as base64
			return true
		}
	}
	for i := range from.Len() {
		if *room < 0 || !elem(to.Index(i), from.Index(i), room) {
			return false
		}
	}
	return true
}

func structCopier(t reflect.Type, within map[reflect.Type]bool) copyFunc {
	type part struct {
		index, size int
		omitEmpty   bool
		copy        copyFunc
	}
	var parts []part
	names := map[string]bool{}
	for field := range t.Fields() {
		tag := field.Tag.Get("json")
		if tag == "-" {
			continue
		}
		name, option, _ := strings.Cut(tag, ",")
		p := part{index: field.Index[0], omitEmpty: option == "omitempty", copy: plainCopier(field.Type, within)}
		// JSON drops fields whose names clash, and falls back to the Go name if the tag's is not valid.
		if p.copy == nil || field.Anonymous || !field.IsExported() || option != "" && !p.omitEmpty || names[name] || names[field.Name] {
			return nil
		}
		names[name], names[field.Name] = name != "", true
		p.size = len(`"":`) + max(len(name), len(field.Name))
		if parts = append(parts, p); strings.ContainsAny(name, "<>&") { // which JSON would escape
			return nil
		}
	}
	return func(to, from reflect.Value, room *int) bool {
		*room -= len("{},")
		for _, p := range parts {
			field := from.Field(p.index)
			if k := field.Kind(); p.omitEmpty && (field.IsZero() || (k == reflect.Slice || k == reflect.Map) && field.Len() == 0) {
				continue
			}
			if *room -= p.size; !p.copy(to.Field(p.index), field, room) {
				return false
			}
		}
		return true
	}
}
