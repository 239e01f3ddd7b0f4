package motion

import (
	"fmt"
	"strconv"
	"strings"
)

var namedEases = []struct {
	name string
	ease Ease
}{
	{"linear", Linear}, {"ease", Standard},
	{"ease-in", EaseIn}, {"ease-out", EaseOut}, {"ease-in-out", EaseInOut},
	{"back-in", BackIn}, {"back-out", BackOut}, {"back-in-out", BackInOut},
	{"elastic-in", ElasticIn}, {"elastic-out", ElasticOut}, {"elastic-in-out", ElasticInOut},
	{"bounce-in", BounceIn}, {"bounce-out", BounceOut}, {"bounce-in-out", BounceInOut},
}

func (e Ease) String() string {
	for _, named := range namedEases {
		if e == named.ease {
			return named.name
		}
	}
	return fmt.Sprintf("cubic-bezier(%v, %v, %v, %v)", e.x1, e.y1, e.x2, e.y2)
}

// MarshalText spells e as CSS does, and loses nothing. Safe from any goroutine.
func (e Ease) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads what MarshalText writes, in any case and with any spacing.
// For one goroutine at a time.
func (e *Ease) UnmarshalText(text []byte) error {
	parsed, err := parseEase(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil {
		return fmt.Errorf("tactus: the ease %q: %w", text, err)
	}
	*e = parsed
	return nil
}

// MarshalBinary is MarshalText, for encoding/gob. Safe from any goroutine.
func (e Ease) MarshalBinary() ([]byte, error) { return e.MarshalText() }

// UnmarshalBinary is UnmarshalText, for encoding/gob. For one goroutine at a time.
func (e *Ease) UnmarshalBinary(data []byte) error { return e.UnmarshalText(data) }

func parseEase(text string) (Ease, error) {
	var names []string
	for _, named := range namedEases {
		if text == named.name {
			return named.ease, nil
		}
		names = append(names, named.name)
	}
	function, arguments, _ := strings.Cut(text, "(")
	arguments, closed := strings.CutSuffix(arguments, ")")
	fields := strings.Split(arguments, ",")
	if strings.TrimSpace(function) != "cubic-bezier" || !closed || len(fields) != 4 {
		return Ease{}, fmt.Errorf("use cubic-bezier(x1, y1, x2, y2), or one of %s", strings.Join(names, ", "))
	}
	var p [4]float64
	for i, field := range fields {
		var err error
		if p[i], err = strconv.ParseFloat(strings.TrimSpace(field), 64); err != nil {
			return Ease{}, fmt.Errorf("%q is not a number", strings.TrimSpace(field))
		}
	}
	return newBezier(p[0], p[1], p[2], p[3])
}
