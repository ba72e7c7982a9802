package link

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/spell"
)

// Likeness is how much speaks for a name being a slip for another.
type Likeness uint8

// The degrees of likeness.
const (
	Unlike Likeness = iota
	// Similar names may well be those of two objects, so the likeness counts only if nothing uses the other.
	Similar
	// Slip is for names that hardly anybody would give to two objects.
	Slip
)

// kindWords are those that people put at the end of a name to say its kind.
var kindWords = map[string][]string{
	"Service":               {"svc", "service"},
	"ConfigMap":             {"cm", "config", "configmap", "conf"},
	"Secret":                {"secret", "secrets"},
	"PersistentVolumeClaim": {"pvc", "claim"},
	"ServiceAccount":        {"sa", "account", "serviceaccount"},
	"Role":                  {"role"},
	"ClusterRole":           {"role", "clusterrole"},
	"Deployment":            {"deployment", "deploy"},
	"StatefulSet":           {"statefulset", "sts"},
}

// stem returns a name in lower case, without a last word that says its kind, and without separators.
func stem(kind, name string) string {
	name = strings.ToLower(name)
	for _, word := range kindWords[kind] {
		if rest, hasWord := strings.CutSuffix(name, "-"+word); hasWord {
			name = rest
			break
		}
	}
	return separators.Replace(name)
}

var separators = strings.NewReplacer("-", "", "_", "", ".", "")

// Compare says how alike a written name and an object's name are. The kind is the object's, or "" for a label's value.
func Compare(kind, written, name string) Likeness {
	a, b := stem("", written), stem("", name)
	switch {
	case written == name:
		return Unlike
	case a == b:
		return Slip
	case stem(kind, written) == stem(kind, name) && kind == "Service":
		return Slip
	case stem(kind, written) == stem(kind, name):
		return Similar
	case spell.Distance(a, b, 1) > 1 || differsInTag(written, name):
		return Unlike
	}
	if isSwap(a, b) || differsByInnerLetter(a, b) {
		return Slip
	}
	return Similar
}

// differsByInnerLetter reports whether a word that is one slip from a name has a letter more or less, before the
// name's last. A short name, or another ending, may well be that of a second object.
func differsByInnerLetter(written, name string) bool {
	const shortestName = 5
	isPlural := strings.TrimSuffix(written, "s") == strings.TrimSuffix(name, "s")
	if len(name) < shortestName || len(written) == len(name) || isPlural {
		return false
	}
	return !strings.HasPrefix(written, name[:len(name)-1])
}

// differsInTag reports whether two names differ in a number or in a word of one or two letters,
// as `db-1` and `db-2` do, or `db-ro` and `db-rw`.
func differsInTag(a, b string) bool {
	const longestTag = 2
	digits := func(name string) string {
		return strings.Map(func(char rune) rune {
			if unicode.IsDigit(char) {
				return char
			}
			return -1
		}, name)
	}
	first, second := strings.Split(a, "-"), strings.Split(b, "-")
	isOwnTag := func(others []string) func(string) bool {
		return func(word string) bool { return len(word) <= longestTag && !slices.Contains(others, word) }
	}
	hasOwnTag := slices.ContainsFunc(first, isOwnTag(second)) || slices.ContainsFunc(second, isOwnTag(first))
	return hasOwnTag || digits(a) != digits(b)
}

// isSwap reports whether two words that are one slip apart have the same letters.
func isSwap(a, b string) bool {
	first, second := []byte(a), []byte(b)
	slices.Sort(first)
	slices.Sort(second)
	return slices.Equal(first, second)
}

var nearSeed = maphash.MakeSeed()

// nearKeys returns the keys under which a name is filed. Two names that are alike have one in common,
// since a word that is one slip from another becomes the same as it once each has lost at most one letter.
// They are hashes, as a name has one for each letter. A name that shares one by chance is not alike, and is passed over.
func nearKeys(kind, name string) []uint64 {
	const longest = 100
	plain := stem("", name)
	keys := make([]uint64, 0, len(plain)+2)
	buffer := make([]byte, 0, len(plain))
	add := func(head, tail string) {
		key := maphash.Bytes(nearSeed, append(append(buffer, head...), tail...))
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	add(plain, "")
	add(stem(kind, name), "")
	for i := range min(len(plain), longest) {
		add(plain[:i], plain[i+1:])
	}
	return keys
}
