package config

import (
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// The exponent is short, so that an exact reading is cheap.
	decimal = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)
	based   = regexp.MustCompile(`^[-+]?0[xXoObB][0-9a-fA-F_]+$`)
	// YAML 1.1 reads these as octal, and YAML 1.2 as decimal.
	maybeOctal = regexp.MustCompile(`^[-+]?0+[1-7][0-7]+$`)
	// Spaces may surround a unit, but not split a number.
	spacedUnit = regexp.MustCompile(`[\s\pZ]*(\pL+)[\s\pZ]*`)
)

// longestNumber leaves room for every digit of any float64.
const longestNumber = 400

// parseNumber reads a number exactly, so that nothing is rounded unnoticed.
func parseNumber(text string) (*big.Rat, bool) {
	if text = strings.TrimSpace(text); len(text) > longestNumber {
		return nil, false
	}
	if based.MatchString(text) {
		n, ok := new(big.Int).SetString(text, 0)
		if !ok {
			return nil, false
		}
		return new(big.Rat).SetInt(n), true
	}
	if !decimal.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
}

func parseInteger(text string, v reflect.Value) error {
	number, ok := parseNumber(text)
	if !ok || !number.IsInt() {
		return errWrong
	}
	n, unused := number.Num(), 64-v.Type().Bits()
	switch {
	case maybeOctal.MatchString(strings.TrimSpace(text)):
		return mustBe("written with no leading 0, or with 0o if it is octal")
	case v.CanInt() && n.IsInt64() && !v.OverflowInt(n.Int64()):
		v.SetInt(n.Int64())
	case v.CanInt():
		return mustBe("a whole number from %d to %d", int64(math.MinInt64)>>unused, int64(math.MaxInt64)>>unused)
	case n.IsUint64() && !v.OverflowUint(n.Uint64()):
		v.SetUint(n.Uint64())
	default:
		return mustBe("a whole number from 0 to %d", uint64(math.MaxUint64)>>unused)
	}
	return nil
}

func formatInteger(v reflect.Value) (string, bool) {
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10), true
	}
	return strconv.FormatUint(v.Uint(), 10), true
}

func parseFloat(text string, v reflect.Value) error {
	var value float64
	switch strings.ToLower(strings.TrimSpace(text)) {
	case ".inf", "+.inf":
		value = math.Inf(1)
	case "-.inf":
		value = math.Inf(-1)
	case ".nan":
		value = math.NaN()
	default:
		number, ok := parseNumber(text)
		if !ok {
			return errWrong
		}
		value, _ = number.Float64()
		if v.Kind() == reflect.Float32 {
			narrow, _ := number.Float32()
			value = float64(narrow)
		}
		if math.IsInf(value, 0) {
			return mustBe("nearer to 0")
		}
	}
	v.SetFloat(value)
	return nil
}

func formatFloat(v reflect.Value) (string, bool) {
	value, style := v.Float(), byte('f')
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return ".nan", true
	case math.IsInf(value, 1):
		return ".inf", true
	case math.IsInf(value, -1):
		return "-.inf", true
	case size != 0 && (size < 1e-6 || size >= 1e15):
		style = 'e'
	}
	return strconv.FormatFloat(value, style, -1, v.Type().Bits()), true
}

func parseDuration(text string) (time.Duration, error) {
	if _, bare := parseNumber(text); bare {
		return 0, errWrong // ParseDuration would take a bare 0
	}
	d, err := time.ParseDuration(spacedUnit.ReplaceAllString(strings.ToLower(text), "$1"))
	if err != nil {
		return 0, errWrong
	}
	return d, nil
}

// asMillis gives a bare number its unit, and leaves other text alone.
func asMillis(text string) string {
	if number, bare := parseNumber(text); bare {
		return number.FloatString(6) + "ms"
	}
	return text
}
