package syntax

import (
	"slices"
	"strings"
	"unicode"
)

// isGeneric reports whether a key says nothing of what it holds.
func isGeneric(key []string) bool {
	return len(key) == 1 && (key[0] == "name" || key[0] == "value")
}

// areAlike reports whether one name is the other with more words before it.
func areAlike(a, b []string) bool { return endsWithWords(a, b) || endsWithWords(b, a) }

// endsWithWords reports whether a name's last words spell another name, however that is divided.
func endsWithWords(name, end []string) bool {
	rest := strings.Join(end, "")
	for _, word := range slices.Backward(name) {
		shorter, found := strings.CutSuffix(rest, word)
		if !found || shorter == "" {
			return found
		}
		rest = shorter
	}
	return false
}

func stem(name string) string { return strings.Join(stemWords(name), "") }

// stemWords is words without the endings that authors add or leave out at will: a plural's "s", and "name".
func stemWords(name string) []string {
	all := words(name)
	if len(all) == 0 {
		return nil
	}
	before, last := all[:len(all)-1], all[len(all)-1]
	if last == "ns" {
		last = "namespace"
	}
	const longestAbbreviation = 3 // as "tls" and "dns", which are no plurals
	if len(last) > longestAbbreviation {
		last = strings.TrimSuffix(last, "s")
	}
	switch {
	case last != "name":
		return append(before, strings.TrimSuffix(last, "name"))
	case len(before) > 0:
		return before
	}
	return []string{last}
}

// words cuts a name at its punctuation and where a capital follows a small letter, and gives the parts in lower case.
func words(name string) []string {
	// No name is longer. The limit keeps each comparison short, and only decides which fixes are suggested.
	const longestName = 253
	if len(name) > longestName {
		return nil
	}
	var spaced strings.Builder
	previous := ' '
	for _, char := range name {
		if !unicode.IsLetter(char) && !unicode.IsDigit(char) {
			char = ' '
		}
		if unicode.IsUpper(char) && !unicode.IsUpper(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(char))
		previous = char
	}
	return strings.Fields(spaced.String())
}
