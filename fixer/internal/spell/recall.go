package spell

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// What a written word is worth as evidence for a word of a name.
const (
	sameWord    = 1.0
	otherNumber = 0.95 // secret for secrets
	misspelt    = 0.8  // polcy for policy
	abbreviated = 0.75 // fs for filesystem, or environment for env
)

const (
	// longestName bounds the work on a key that is no name at all.
	longestName = 100
	// shortestStem is the fewest letters that tell which longer word they begin.
	shortestStem = 3
	// shortestMisspelt keeps short words apart that differ by a letter, such as `port` and `post`.
	shortestMisspelt = 5
)

// contractions are the abbreviations that are not simply the start of their word.
var contractions = map[string]string{
	"cfg": "config", "cmd": "command", "ctx": "context", "fs": "filesystem", "img": "image", "msg": "message",
	"ns": "namespace", "pwd": "password", "src": "source", "svc": "service",
}

// vagueWords end so many names that two names which share nothing else have nothing to do with each other.
var vagueWords = []string{
	"config", "id", "key", "mode", "name", "options", "path", "policy", "ref", "seconds", "spec", "type", "version",
}

// Recalled returns the names that a half-remembered one may stand for, the best first.
// It compares the words of the names, where Near compares their letters: words may be left out anywhere,
// abbreviated, misspelt or put in the other number, and one word may be added or replaced.
func Recalled(word string, names []string) []string {
	// A key with a domain is a label or an annotation.
	if len(word) > longestName || strings.ContainsAny(word, "./") {
		return nil
	}
	written := appendWords(nil, word)
	scores := map[string]float64{}
	var recalled, meant []string
	for _, name := range names {
		meant = appendWords(meant[:0], name)
		score := likeness(written, meant)
		if score > 0 && scores[name] == 0 {
			scores[name] = score
			recalled = append(recalled, name)
		}
	}
	// Of two names that are as alike, the shorter leaves less to have been forgotten.
	slices.SortStableFunc(recalled, func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), len(a)-len(b))
	})
	return recalled
}

// likeness is the share of both names' words that they have in common, or 0 where that is too little to go by.
func likeness(written, meant []string) float64 {
	shared, worth := sharedWords(written, meant)
	added, dropped := len(written)-len(shared), len(meant)-len(shared)
	if len(shared) == 0 || added > 1 {
		return 0
	}
	halfIsKept := dropped <= len(shared)
	var likely bool
	switch {
	case added == 0:
		// People stop early in a long name, as with `required` for `requiredDuringScheduling...`.
		likely = halfIsKept || wordWorth(written[0], meant[0]) == sameWord
	case dropped == 0 || len(shared) > 1:
		likely = halfIsKept
	default:
		likely = halfIsKept && worth >= otherNumber && !slices.Contains(vagueWords, shared[0])
	}
	if !likely {
		return 0
	}
	return 2 * worth / float64(len(written)+len(meant))
}

// sharedWords pairs each written word with the likeliest word of a name that is still free.
// It returns the words of the name that were paired, and the worth of all the pairs.
func sharedWords(written, meant []string) (shared []string, worth float64) {
	const usualWords = 8 // so many stay on the stack
	free := append(make([]string, 0, usualWords), meant...)
	for _, word := range written {
		best, bestWorth := -1, 0.0
		for i, candidate := range free {
			candidateWorth := wordWorth(word, candidate)
			if candidateWorth > bestWorth {
				best, bestWorth = i, candidateWorth
			}
		}
		if best >= 0 {
			shared = append(shared, free[best])
			worth += bestWorth
			free = slices.Delete(free, best, best+1)
		}
	}
	return shared, worth
}

func wordWorth(a, b string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	switch {
	case a == b:
		return sameWord
	case isPlural(b, a):
		return otherNumber
	case len(b) >= shortestMisspelt && Distance(a, b, 1) <= 1:
		return misspelt
	}
	stem := strings.TrimSuffix(a, "s")
	if contractions[a] == b || len(stem) >= shortestStem && strings.HasPrefix(b, stem) {
		return abbreviated
	}
	return 0
}

func isPlural(plural, singular string) bool {
	ending, found := strings.CutPrefix(plural, singular)
	if found {
		return ending == "s" || ending == "es"
	}
	stem, found := strings.CutSuffix(singular, "y")
	return found && plural == stem+"ies"
}

// appendWords parts a name at its separators and capitals, and lowers the words: `podCIDRs` is pod and cidrs.
func appendWords(found []string, name string) []string {
	for part := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '-' || c == '_' || c == ' ' }) {
		start := 0
		for i := 1; i <= len(part); i++ {
			if i == len(part) || startsWord(part, i) {
				found = append(found, strings.ToLower(part[start:i]))
				start = i
			}
		}
	}
	return found
}

func startsWord(name string, i int) bool {
	isCapital := func(i int) bool { return name[i] < unicode.MaxASCII && unicode.IsUpper(rune(name[i])) }
	if !isCapital(i) {
		return false
	}
	if !isCapital(i - 1) {
		return true
	}
	// The last capital of a run starts the next word, unless only a plural's ending follows it.
	return i+1 < len(name) && !isCapital(i+1) && name[i+1:] != "s"
}
