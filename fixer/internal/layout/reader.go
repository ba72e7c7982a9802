package layout

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// This file judges words as a reader would, with no regard to where they stand.

// commonKeys are keys that no built-in kind has, but many custom resources and charts' values do.
var commonKeys = strings.Fields(`autoscaling chart config controllers dependsOn enabled existingClaim extraArgs extraEnv
	ingress install interval persistence postBuild probes prune pullPolicy replicaCount repository sourceRef
	steps storageClass tag targetNamespace upgrade valuesFrom`)

// commonLeads are the keys that people start list items with.
var commonLeads = strings.Fields(`alert apiVersion host hosts id key kind match name op path port record secretName
	target type url`)

func isCommonLead(key string) bool { return slices.Contains(commonLeads, key) }

// recommendedLabels are the names of the labels in the domain app.kubernetes.io.
var recommendedLabels = strings.Fields("component instance managed-by name part-of version")

// holdsFlags reports whether a key's name says that its items are flags of a program.
func holdsFlags(key string) bool {
	key = strings.ToLower(key)
	endings := []string{"args", "arguments", "flags", "options", "opts"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(key, ending) })
}

func isWordRune(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// isKeyRune reports whether people write a character in a key without quotes.
func isKeyRune(char rune) bool {
	switch char {
	case '.', '_', '/', '-', '$':
		return true
	}
	return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9'
}

// isKnownKey reports whether a word is a key somewhere in the document, or in any schema.
func (s *search) isKnownKey(word string) bool {
	return isCommonKey(word) || s.keyCounts().anywhere[word] > 0
}

func isCommonKey(word string) bool {
	return schema.IsFieldName(word) || slices.Contains(commonKeys, word)
}

// isFamiliar reports whether a word of a damaged line is known from anywhere but that line.
func (s *search) isFamiliar(word string, index int) bool {
	if isCommonKey(word) {
		return true
	}
	if s.habits.words == nil {
		s.habits.words = map[string]int{}
		for _, line := range s.lines {
			countWords(s.habits.words, line)
		}
	}
	own := map[string]int{}
	countWords(own, s.lines[index])
	return s.habits.words[word] > own[word]
}

// isWholeElsewhere reports whether a word of a damaged line stands by itself on another line.
// Being the start of a longer word does not count, since that is what a line cut short leaves.
func (s *search) isWholeElsewhere(word string, index int) bool {
	if s.habits.wholeWords == nil {
		s.habits.wholeWords = map[string]int{}
		for _, line := range s.lines {
			for other := range wordsOf(line) {
				s.habits.wholeWords[other]++
			}
		}
	}
	count := s.habits.wholeWords[word]
	for own := range wordsOf(s.lines[index]) {
		if own == word {
			count--
		}
	}
	return count > 0
}

func wordsOf(line string) iter.Seq[string] {
	return strings.FieldsFuncSeq(line, func(char rune) bool { return !isKeyRune(char) })
}

// startsOtherWord reports whether some letters are the first part of a word on another line,
// as `shop` is of `shop-web`.
func (s *search) startsOtherWord(head string, index int) bool {
	const shortest = 3
	return len(head) >= shortest && s.isFamiliar(head, index)
}

// commonValues are words that start many values: verbs of RBAC, registries and schemes.
var commonValues = strings.Fields(`apps batch bin busybox configmaps create delete deletecollection deployments docker
	events gcr get ghcr http https kube list nginx patch quay registry sh update watch`)

var amountForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0|[1-9]\d*)([KMGT]i|[mhs])?$|^v?(0|[1-9]\d*)\.\d+\.\d+`)
})

// isAmount reports whether a word is a number, a quantity or a version.
func isAmount(word string) bool { return amountForm().MatchString(word) }

// countWords counts the words of a line. The domain of a key such as `example.com/team` is a word too,
// and so is the first part of any other.
func countWords(counts map[string]int, line string) {
	for word := range wordsOf(line) {
		counts[word]++
		domain, _, found := strings.Cut(word, "/")
		if found && domain != "" {
			counts[domain]++
		}
		end := strings.IndexAny(word, "-._")
		if end > 0 {
			counts[word[:end]]++
		}
	}
}

// isOddKey reports whether a key, as it is written, holds what people put in no key without quotes.
func isOddKey(key string) bool {
	key = key[outline.SkipProperties(key, 0):]
	if key == "" || key == "<<" || key != outline.Unquote(key) {
		return false
	}
	isOdd := func(char rune) bool { return char <= unicode.MaxASCII && !isKeyRune(char) }
	return key[0] == '-' || strings.ContainsFunc(key, isOdd) && !strings.Contains(key, "${")
}

// isProse reports whether a text reads like a sentence: several words, most of them of letters alone.
func isProse(text string) bool {
	const fewestWords = 3
	words, plain := 0, 0
	for word := range strings.FieldsSeq(text) {
		words++
		word = strings.Trim(word, `.,;:!?()"'`+"`")
		if word != "" && !strings.ContainsFunc(word, func(char rune) bool { return !unicode.IsLetter(char) }) {
			plain++
		}
	}
	return words >= fewestWords && 2*plain >= words
}

// isBase64 reports whether a word is too long and too mixed to be anything but encoded data.
func isBase64(word string) bool {
	const shortest = 20
	word = strings.TrimRight(word, "=")
	isForeign := func(char rune) bool {
		return char > unicode.MaxASCII || !isWordRune(char) && char != '+' && char != '/'
	}
	if len(word) < shortest || strings.ContainsFunc(word, isForeign) {
		return false
	}
	upper := 0
	for _, char := range word {
		if unicode.IsUpper(char) {
			upper++
		}
	}
	return 4*upper > len(word) && strings.ContainsFunc(word, unicode.IsLower)
}

// hasLoneQuote reports whether a text has a quote with no partner. Within a word, `'` is an apostrophe.
func hasLoneQuote(text string) bool {
	if strings.Count(text, `"`)%2 == 1 || strings.Count(text, "`")%2 == 1 {
		return true
	}
	return strings.Count(text, "'")%2 == 1 && (text[0] == '\'' || text[len(text)-1] == '\'')
}

// isOddText reports whether a reader would stumble over a text that was put in quotes as it stood.
func (s *search) isOddText(text string) bool {
	if hasLoneQuote(text) || strings.HasSuffix(text, ":") {
		return true
	}
	before, after, found := strings.Cut(text, ": ")
	if !found {
		return false
	}
	key := before[len(strings.TrimRightFunc(before, isKeyRune)):]
	return s.isKnownKey(key) || !isProse(after) && !isProse(before)
}

var knownForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^(?:" + strings.Join([]string{
		`\*|\*/\*|\*\.[\w.*${}-]+`,                               // a wildcard
		`[*\d/,?-]+( +[\w*/,?-]+){4}`,                            // a schedule
		`@(yearly|annually|monthly|weekly|daily|hourly|every.*)`, // the same
		`%.*%.*`,                           // a format
		"`[^`]+` .+",                       // a sentence that starts with code
		`&\w+=.*`,                          // the rest of a query
		`>=? ?v?\d+\..*`,                   // a range of versions
		`(\[[\w -]+\]|\{\w+\}) +[\w{\[].*`, // a message that starts with a tag or a placeholder
	}, "|") + ")$")
})

// hasKnownForm reports whether a text is of a form that starts with one of YAML's own signs.
func hasKnownForm(text string) bool {
	return len(text) < longestRespelt && knownForms().MatchString(text)
}

// startsLikeValue reports whether a text starts as values do, and not with a sign that slipped in before one.
func startsLikeValue(text string) bool {
	if text == "" || isWordRune([]rune(text[:min(len(text), utf8.UTFMax)])[0]) {
		return true
	}
	starts := []string{`"`, "'", "/", "./", "../", "${", "$(", "[", "{", "|", ">", "--"}
	isNegative := len(text) > 1 && text[0] == '-' && unicode.IsDigit(rune(text[1]))
	return isNegative || slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

var flagForms = sync.OnceValues(func() (short, long *regexp.Regexp) {
	// A shell takes several of its letters behind one dash, as in `-ec`.
	short = regexp.MustCompile(`^-([a-zA-Z]|[eilux]+c|c[ex]+)([= ]|$)`)
	long = regexp.MustCompile(`^--?[a-zA-Z][\w.-]+([= ]|$)`)
	return short, long
})

// isFlag reports whether a line that starts with a dash is a flag of a command line, dashes and all.
// Whether long flags have one dash or two is a habit of the program, which the items around it show.
func (s *search) isFlag(index int, text string) bool {
	short, long := flagForms()
	if short.MatchString(text) {
		return true
	}
	if !long.MatchString(text) {
		return false
	}
	oneDash := false
	for _, neighbour := range []int{s.previousContent(index), s.nextContent(index)} {
		item := outline.Unquote(s.lineAt(neighbour).Bare())
		// A short flag with `=` is one of a program that writes all its flags with one dash.
		isShort := short.MatchString(item)
		isLong := long.MatchString(item) && !isShort || isShort && strings.Contains(item, "=")
		oneDash = oneDash || isLong && item[1] != '-'
	}
	return oneDash == (text[1] != '-')
}

// isLikeNextItems reports whether a text starts as the item above or below it does, as paths in one folder do.
func (s *search) isLikeNextItems(index int, text string) bool {
	const shared = 2
	for _, neighbour := range []int{s.previousContent(index), s.nextContent(index)} {
		item := s.lineAt(neighbour)
		isSibling := item.Dashes == 1 && !item.HasKey && item.Indent == s.rows[index].indent
		if isSibling && len(text) > shared && strings.HasPrefix(item.Bare(), text[:shared]) {
			return true
		}
	}
	return false
}
