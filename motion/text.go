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
	switch {
	case e.shape == steps && e.ends == in:
		return fmt.Sprintf("steps(%d, start)", int(e.x1))
	case e.shape == steps:
		return fmt.Sprintf("steps(%d)", int(e.x1))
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
	switch function = strings.TrimSpace(function); {
	case closed && function == "steps" && len(fields) <= 2:
		return parseSteps(append(fields, "end"))
	case !closed || function != "cubic-bezier" || len(fields) != 4:
		return Ease{}, fmt.Errorf("use cubic-bezier(x1, y1, x2, y2), steps(n), or one of %s", strings.Join(names, ", "))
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

func parseSteps(fields []string) (Ease, error) {
	count, position := strings.TrimSpace(fields[0]), strings.TrimSpace(fields[1])
	n, err := strconv.Atoi(count)
	if err != nil {
		return Ease{}, fmt.Errorf("%q is not a whole number", count)
	}
	switch position {
	case "end", "jump-end":
		return newSteps(n, out)
	case "start", "jump-start":
		return newSteps(n, in)
	}
	return Ease{}, fmt.Errorf("the steps jump at %q; use start or end", position)
}
