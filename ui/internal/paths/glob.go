package paths

import (
	"regexp"
	"strings"
	"sync"
)

// This file matches as git's wildmatch does. path.Match has other rules for brackets, and counts runes, not bytes.

// matchWild reports whether the parts of a name fit those of a glob, among which a star stands for any run of parts.
// It returns only to the last star, which keeps it from taking exponential time.
func matchWild[G, N any](globs []G, names []N, isStar func(G) bool, fits func(G, N) bool) bool {
	g, n := 0, 0
	afterStar, starTook := -1, 0
	for n < len(names) {
		switch {
		case g < len(globs) && isStar(globs[g]):
			g++
			afterStar, starTook = g, n
		case g < len(globs) && fits(globs[g], names[n]):
			g++
			n++
		case afterStar < 0:
			return false
		default:
			starTook++
			g, n = afterStar, starTook
		}
	}
	for g < len(globs) && isStar(globs[g]) {
		g++
	}
	return g == len(globs)
}

// segment is the part of a glob between two slashes.
type segment struct {
	// anyDepth is true for `**`.
	anyDepth bool
	// sets has the bytes that each place takes, and nil for a `*`.
	sets []*byteSet
}

type byteSet [256]bool

var anyDepth, anyName = segment{anyDepth: true}, segment{sets: []*byteSet{nil}}

func (s segment) fits(name string) bool {
	isStar := func(set *byteSet) bool { return set == nil }
	return matchWild(s.sets, []byte(name), isStar, func(set *byteSet, char byte) bool { return set[char] })
}

func matchSegments(segments []segment, names []string) bool {
	return matchWild(segments, names, func(s segment) bool { return s.anyDepth }, segment.fits)
}

// parseSegment fails for a malformed glob, which matches nothing.
func parseSegment(glob string) (parsed segment, ok bool) {
	if len(glob) > 1 && strings.Trim(glob, "*") == "" {
		return anyDepth, true
	}
	for glob != "" {
		var set *byteSet
		switch glob[0] {
		case '*':
			glob = glob[1:]
		case '?':
			set, glob = new(byteSet).inverted(), glob[1:]
		case '[':
			set, glob, ok = parseBrackets(glob[1:])
			if !ok {
				return segment{}, false
			}
		default:
			var char byte
			char, glob, ok = cutByte(glob)
			if !ok {
				return segment{}, false
			}
			set = new(byteSet)
			set[char] = true
		}
		parsed.sets = append(parsed.sets, set)
	}
	return parsed, true
}

// cutByte takes one byte off a glob, with any backslash before it.
func cutByte(glob string) (char byte, rest string, ok bool) {
	glob = strings.TrimPrefix(glob, `\`)
	if glob == "" {
		return 0, "", false
	}
	return glob[0], glob[1:], true
}

var namedClass = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[:[^\]]*:\]`) })

// parseBrackets reads from after a `[` to its `]`. A `]` that comes first, and a `-` at either end, are themselves.
func parseBrackets(glob string) (set *byteSet, rest string, ok bool) {
	set = new(byteSet)
	isNegated := strings.HasPrefix(glob, "!") || strings.HasPrefix(glob, "^")
	if isNegated {
		glob = glob[1:]
	}
	for isFirst := true; isFirst || !strings.HasPrefix(glob, "]"); isFirst = false {
		if class := namedClass().FindString(glob); class != "" {
			glob, ok = glob[len(class):], set.addClass(class)
		} else {
			glob, ok = set.addRange(glob)
		}
		if !ok {
			return nil, "", false
		}
	}
	if isNegated {
		set = set.inverted()
	}
	return set, glob[1:], true
}

// addRange adds the `a` or `a-z` that a glob starts with.
func (s *byteSet) addRange(glob string) (rest string, ok bool) {
	low, rest, ok := cutByte(glob)
	high := low
	if ok && strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "-]") {
		high, rest, ok = cutByte(rest[1:])
	}
	s[low] = true
	for char := int(low); char <= int(high); char++ {
		s[char] = true
	}
	return rest, ok
}

// addClass adds a class such as `[:digit:]`, and reports whether there is one of that name.
func (s *byteSet) addClass(class string) bool {
	members, err := regexp.Compile("^[" + class + "]$")
	if err != nil {
		return false
	}
	for char := range byte(128) {
		s[char] = s[char] || members.Match([]byte{char})
	}
	return true
}

func (s *byteSet) inverted() *byteSet {
	for char := range s {
		s[char] = !s[char]
	}
	return s
}
