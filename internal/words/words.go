// Package words holds the text helpers that several packages' messages share.
package words

import "fmt"

// Enum returns the word for v, where the constants count from 0. Any other value
// reads as "Type(7)".
func Enum[E ~int | ~uint8](typeName string, v E, words ...string) string {
	if v < 0 || int(v) >= len(words) {
		return fmt.Sprintf("%s(%d)", typeName, int(v))
	}
	return words[v]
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
