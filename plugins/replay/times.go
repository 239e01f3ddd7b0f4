package replay

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// JSON keeps a time's instant and offset, but not its zone. So a value that must come back
// unchanged is followed by the zones of its times, in the order in which eachTime meets them.

// zoneJSON is a [zone] as such a list holds it.
type zoneJSON struct {
	Name, Abbreviation string
	Offset             int
}

// eachTime calls visit with each time that JSON holds of v. With replace, the result takes
// that time's place.
func eachTime(v reflect.Value, replace bool, visit func(time.Time) time.Time) {
	t := v.Type()
	if t == reflect.TypeFor[time.Time]() {
		if found := visit(v.Interface().(time.Time)); replace {
			v.Set(reflect.ValueOf(found))
		}
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			eachTime(v.Elem(), replace, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && !isScalar(t.Elem()) && !hasOwnJSON(t); i++ {
			eachTime(v.Index(i), replace, visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" && (!hasOwnJSON(t) || field.Type == reflect.TypeFor[time.Time]()) {
				eachTime(value, replace, visit)
			}
		}
	case reflect.Map:
		if !isScalar(t.Elem()) && isScalar(t.Key()) && !hasOwnJSON(t) {
			eachTimeOfMap(v, replace, visit)
		}
	default:
	}
}

func eachTimeOfMap(m reflect.Value, replace bool, visit func(time.Time) time.Time) {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for _, key := range keys {
		value := reflect.New(m.Type().Elem()).Elem()
		value.Set(m.MapIndex(key))
		if eachTime(value, replace, visit); replace {
			m.SetMapIndex(key, value)
		}
	}
}

// timesOf lists the times that JSON holds of what v points to.
func timesOf(v any) (times []time.Time) {
	eachTime(reflect.ValueOf(v).Elem(), false, func(t time.Time) time.Time {
		times = append(times, t)
		return t
	})
	return times
}

// setZones moves the nth time of v to the zone that locate gives, if there are that many.
func setZones(v any, count int, locate func(n int, t time.Time) *time.Location) {
	n := -1
	eachTime(reflect.ValueOf(v).Elem(), true, func(t time.Time) time.Time {
		if n++; n < count {
			return t.In(locate(n, t))
		}
		return t
	})
}
