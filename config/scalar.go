package config

import (
	"encoding"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"
)

// scalar reads and writes a type that is one value in a file.
type scalar struct {
	// allowed completes "it must be ...".
	allowed string
	// parse sets v. Its error is errWrong, or else follows "key is text; ".
	parse func(text string, v reflect.Value) error
	// format returns text that parse may still refuse, as for an enum's value
	// that has no word.
	format func(v reflect.Value) (text string, ok bool)

	isText     bool // it may be empty, and is quoted where it looks like something else
	isDuration bool
}

// errWrong is a fault of which allowed says all.
var errWrong = errors.New("wrong value")

func mustBe(format string, args ...any) error { return fmt.Errorf("it must be "+format, args...) }

// scalarOf returns nil for a type that is no scalar.
func scalarOf(t reflect.Type) *scalar {
	switch t {
	case reflect.TypeFor[time.Duration]():
		s := typed("a duration with a unit, such as 50ms, 2s or 1m30s", parseDuration, time.Duration.String)
		s.isDuration = true
		return s
	case reflect.TypeFor[time.Time]():
		return typed("a date, or a time with its zone, such as 2025-01-31T12:00:00Z", parseTime,
			func(t time.Time) string { return t.Format(time.RFC3339Nano) })
	case reflect.TypeFor[*time.Location]():
		return typed("a time zone that this machine knows, such as UTC, Local or Europe/Paris (where there is no zone database, import time/tzdata)", parseZone, (*time.Location).String)
	case reflect.TypeFor[url.URL]():
		s := typed("a URL", parseURL, func(u url.URL) string { return u.String() })
		s.isText = true
		return s
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return &scalar{allowed: "text", parse: unmarshalText, format: marshalText, isText: true}
	}
	switch v := reflect.Zero(t); {
	case v.CanInt(), v.CanUint():
		return withWords(t, &scalar{allowed: "a whole number", parse: parseInteger, format: formatInteger})
	case v.CanFloat():
		return &scalar{allowed: "a number, such as 60 or 59.94", parse: parseFloat, format: formatFloat}
	case t.Kind() == reflect.Bool:
		return &scalar{allowed: "true or false", parse: setBool,
			format: func(v reflect.Value) (string, bool) { return fmt.Sprint(v.Bool()), true }}
	case t.Kind() == reflect.String, t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return &scalar{allowed: "text", parse: setText, format: formatText, isText: true}
	default:
		return nil
	}
}

// typed makes the scalar of one known type.
func typed[T any](allowed string, parse func(string) (T, error), format func(T) string) *scalar {
	return &scalar{
		allowed: allowed,
		parse: func(text string, v reflect.Value) error {
			value, err := parse(strings.TrimSpace(text))
			if err == nil {
				v.Set(reflect.ValueOf(value))
			}
			return err
		},
		format: func(v reflect.Value) (string, bool) { return format(v.Interface().(T)), true },
	}
}

func parseBool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	default:
		return false, false
	}
}

func setBool(text string, v reflect.Value) error {
	value, ok := parseBool(text)
	if !ok {
		return errWrong
	}
	v.SetBool(value)
	return nil
}

func setText(text string, v reflect.Value) error {
	if text == "" {
		v.SetZero()
	} else {
		v.Set(reflect.ValueOf(text).Convert(v.Type()))
	}
	return nil
}

func formatText(v reflect.Value) (string, bool) {
	text := v.Convert(reflect.TypeFor[string]()).String()
	return text, utf8.ValidString(text)
}

// Each layout but the date has a zone, because none can be guessed.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 Z0700",
	time.DateOnly,
}

func parseTime(text string) (time.Time, error) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errWrong
}

func parseZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" {
		return nil, errWrong
	}
	return zone, nil
}

func parseURL(text string) (url.URL, error) {
	u, err := url.Parse(text)
	if err != nil {
		return url.URL{}, errWrong
	}
	return *u, nil
}

func unmarshalText(text string, v reflect.Value) error {
	fresh := reflect.New(v.Type())
	if err := fresh.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)); err != nil {
		return errors.New(plain(err.Error()))
	}
	v.Set(fresh.Elem())
	return nil
}

func marshalText(v reflect.Value) (string, bool) {
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	switch value := addressable.Interface().(type) {
	case encoding.TextMarshaler:
		text, err := value.MarshalText()
		return string(text), err == nil && utf8.Valid(text)
	default:
		// Nothing promises that another printed form is what UnmarshalText reads.
		text := fmt.Sprint(v)
		if stringer, ok := value.(fmt.Stringer); ok {
			text = stringer.String()
		}
		back := reflect.New(v.Type()).Elem()
		return text, utf8.ValidString(text) && unmarshalText(text, back) == nil && reflect.DeepEqual(back.Interface(), v.Interface())
	}
}
