// Package words holds the text helpers that several packages' messages share.
package words

import (
	"fmt"
	"strings"
	"unicode"
)

// Enum returns the word for v, where the constants count from 0. Any other value
// reads as "Type(7)".
func Enum[E ~int | ~uint8](typeName string, v E, words ...string) string {
	if v < 0 || int(v) >= len(words) {
		return fmt.Sprintf("%s(%d)", typeName, int(v))
	}
	return words[v]
}

// Fold reduces a name to what counts when names are matched: no case, and no
// "-", "_" or space.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Nearest returns the known name that typed most likely stands for, and whether
// it is near enough to be worth suggesting. An abbreviation, such as "esc", counts
// as less than one typo. Ties go to the earlier name.
func Nearest(typed string, known []string) (name string, isNear bool) {
	const (
		longest      = 200 // comparing costs the length
		shortestPart = 3
	)
	typed = Fold(typed[:min(len(typed), longest)])
	least := 0
	for _, candidate := range known {
		meant := Fold(candidate)
		typos := Distance(typed, meant)
		isPart := min(len(typed), len(meant)) >= shortestPart && (strings.Contains(meant, typed) || strings.Contains(typed, meant))
		near := len(typed) <= 3*len(meant) && (isPart || 2*typos <= max(len(typed), len(meant)))
		cost := 2 * typos
		if isPart && strings.HasPrefix(meant, typed) {
			cost = min(cost, 1)
		}
		if name == "" || (near && !isNear) || (near == isNear && cost < least) {
			name, isNear, least = candidate, near, cost
		}
	}
	return name, isNear
}

// IsTypoOf reports whether typed is likely a misspelling of meant. It is stricter than
// [Nearest], for where typed may just as well be right.
func IsTypoOf(typed, meant string) bool {
	const longest, mostTypos = 200, 2
	if max(len(typed), len(meant)) > longest {
		return false
	}
	typed, meant = Fold(typed), Fold(meant)
	allowed := min(mostTypos, max(len(typed), len(meant))/3)
	return max(len(typed)-len(meant), len(meant)-len(typed)) <= allowed && Distance(typed, meant) <= allowed
}

// Distance counts the insertions, deletions, changes and swaps of
// neighbours that turn a into b.
func Distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
