// Package spell finds the name that a misspelt one was meant to be.
package spell

import (
	"slices"
	"strings"
)

// Distance counts the insertions, deletions, replacements and swaps between two
// words, ignoring case. It gives up at a limit, and then returns limit+1.
func Distance(a, b string, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit || len(a) > longestName {
		return limit + 1
	}
	a, b = strings.ToLower(a), strings.ToLower(b)
	// Three rows of the table are enough, and those for a word of usual length stay on the stack.
	const usualWidth = 32
	width := len(b) + 1
	rows := append(make([]int, 0, 3*usualWidth), make([]int, 3*width)...)
	older, old, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], old[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		if slices.Min(row) > limit {
			return limit + 1
		}
		older, old, row = old, row, older
	}
	return min(old[len(b)], limit+1)
}

// Tolerance is how far a word may be from a name and still be a slip of the hand.
func Tolerance(name string) int {
	switch {
	case len(name) <= 5:
		return 1
	case len(name) <= 14:
		return 2
	}
	return 3
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// IsMiscased reports whether a word is a name in another case, and could be no other of the names.
func IsMiscased(word, name string, names []string) bool {
	isRival := func(other string) bool { return other != name && strings.EqualFold(other, word) }
	return strings.EqualFold(word, name) && !slices.ContainsFunc(names, isRival)
}

// Near returns the names that a word may have meant, in their given order. A name that is further off
// than the nearest is no alternative worth showing, so all that it returns are equally near.
// Separators count for nothing, so that `image_pull_policy` finds `imagePullPolicy`.
func Near(word string, names []string) []string {
	var near []string
	nearest := len(word) - 1 // something of the word must be left
	joined := withoutSeparators.Replace(word)
	for _, name := range names {
		limit := Tolerance(name)
		distance := Distance(word, name, limit)
		if joined != word {
			distance = min(distance, Distance(joined, name, limit))
		}
		switch {
		case distance > min(limit, nearest):
		case distance < nearest:
			near, nearest = []string{name}, distance
		case !slices.Contains(near, name):
			near = append(near, name)
		}
	}
	return near
}
