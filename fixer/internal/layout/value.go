package layout

import (
	"hash/fnv"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // it cannot fail
	return hash.Sum64()
}

// readValue finds what kind of value a variant has, and mends one that cannot parse.
// It returns false where no small edit would.
func (s *search) readValue(v *variant, index int) bool {
	if v.HasKey && !s.readKey(v) {
		return false
	}
	bare := v.Bare()
	at := v.ValueEnd - len(bare)
	if !hasSoundProperties(v.Text[v.Value:at]) || isNegatedCondition(v.ValueText()) {
		return s.quoteWhole(v, v.Text[v.Value:v.Value+1])
	}
	startsWithIndicator := bare == "-" || bare == "?" || strings.HasPrefix(bare, "- ") || strings.HasPrefix(bare, "? ")
	switch {
	case bare == "":
		v.value = noValue
	case bare[0] == '"' || bare[0] == '\'':
		return s.readQuoted(v, index, at)
	case bare[0] == '[' || bare[0] == '{':
		return s.readFlow(v, index, at)
	case v.OpensBlock():
		v.value = blockHeader
	case bare[0] == '*' && isAnchorName(bare[1:]):
		v.value = aliasValue
	case strings.Contains("*@`%|>,]}", bare[:1]) || v.HasKey && startsWithIndicator:
		return s.quoteWhole(v, bare[:1])
	case v.name == "image" && spacedImage().MatchString(bare) && !s.isKnownKey(keyAt(bare, 0)):
		why := slip{cause: StraySpace, evident: s.isImageAndTag(bare)}
		v.rewrite(at, v.ValueEnd, strings.Replace(bare, " ", "", 1), why)
		v.value = plainValue
	case strings.Contains(bare, ": ") || strings.HasSuffix(bare, ":"):
		return s.quoteWhole(v, ": ")
	default:
		v.value, v.class = plainValue, tree.Classify(bare)
	}
	return true
}

// spacedImage matches an image with a space after the colon of its tag, its digest or its registry's port.
var spacedImage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^ ]+: (\w[\w.-]*(@\w+:\w+)?|\d+/[^ ]+|\$[^ ]+)$`)
})

// isImageAndTag reports whether `name: tag` is surely one image, and not an image with the next line glued to it.
func (s *search) isImageAndTag(text string) bool {
	name, tag, _ := strings.Cut(text, ": ")
	last := name[strings.LastIndexByte(name, '/')+1:]
	if strings.HasSuffix(last, "@sha256") {
		return true
	}
	// The name of an image has no capitals, but that of a field may.
	if strings.Contains(last, ":") || last != strings.ToLower(last) || tree.Classify(tag) == tree.Bool {
		return false
	}
	for at := max(1, len(last)-longestKey); at+shortestGluedKey <= len(last); at++ {
		if isWordRune(rune(last[at-1])) && s.isKnownKey(last[at:]) {
			return false
		}
	}
	return true
}

// readKey names a variant's key, and puts one in quotes that starts with a sign of YAML's own.
func (s *search) readKey(v *variant) bool {
	key := v.Key()
	if key == "" || !hasSoundProperties(key[:outline.SkipProperties(key, 0)]) {
		return false
	}
	if strings.Contains("@`%,]}|>", key[:1]) || key[0] == '*' && !isAnchorName(key[1:]) {
		if key[0] != '*' && key[0] != '@' || strings.Contains(key, " ") {
			return false
		}
		why := slip{cause: NeedsQuotes, detail: "key", evident: hasKnownForm(key)}
		v.rewrite(v.Start, v.KeyEnd, tree.Quote(key), why)
		if isCommonKey(key[1:]) {
			v.cost += costOddReading
		}
	}
	v.name = v.Name()
	v.hash = hashOf(v.name)
	return true
}

// hasSoundProperties reports whether a parser takes the anchor and the tag that stand before a value.
func hasSoundProperties(properties string) bool {
	for property := range strings.FieldsSeq(properties) {
		isBadAnchor := property[0] == '&' && !isAnchorName(property[1:])
		if isBadAnchor || property == "!!" || strings.ContainsAny(property, `"{}`) {
			return false
		}
	}
	return true
}

// isNegatedCondition reports whether a value is an expression such as `!has(a) || b`, which no parser takes for
// a tag and a value. Without its `!` it would parse, and say the opposite.
func isNegatedCondition(value string) bool {
	first, rest, _ := strings.Cut(value, " ")
	if !strings.HasPrefix(first, "!") {
		return false
	}
	operator, _, _ := strings.Cut(rest, " ")
	return strings.Contains(first, "||") || operator == "||" || operator == "&&" || operator == "?"
}

func isAnchorName(name string) bool {
	isForeign := func(char rune) bool { return !isKeyRune(char) || strings.ContainsRune("./$", char) }
	return name != "" && !strings.ContainsFunc(name, isForeign)
}

// rewrite replaces part of the variant's line and records why.
func (v *variant) rewrite(start, end int, text string, why slip) {
	v.Line = outline.Parse(v.Text[:start] + text + v.Text[end:])
	v.slips, v.cost = append(v.slips, why), v.cost+costValue
}

// quoteWhole puts the value in quotes exactly as it was typed. That makes any text parse,
// so it is dearer where a reader would stumble over the result.
func (s *search) quoteWhole(v *variant, culprit string) bool {
	if !v.HasKey && v.Dashes == 0 {
		return false // stray text, of which quotes would only hide that it is stray
	}
	text, end := v.ValueText(), v.ValueEnd
	comment := v.Text[v.Comment:]
	// A `#` with a word behind it, as in `issue #12`, is more of a sentence.
	hashStartsWord := len(comment) > 1 && isWordRune(rune(comment[1])) && v.Comment == v.ValueEnd+1
	goesOn := hashStartsWord && strings.Contains(text, " ")
	if goesOn {
		end = len(strings.TrimRight(v.Text, " \t"))
		text = v.Text[v.Value:end]
	}
	why := slip{cause: NeedsQuotes, detail: culprit}
	switch {
	case hasKnownForm(text) && !hasLoneQuote(text):
		why.evident = !goesOn && !strings.Contains(text, ": ")
	case s.isOddText(text):
		v.cost += costOddReading
	case culprit == ": ":
		why.evident = !goesOn && isHeadedSentence(text)
	case culprit == "@":
		why.evident = isAnchorName(text[1:]) && !s.isKnownKey(text[1:])
	default:
		v.cost += costOddValue
	}
	v.rewrite(v.Value, end, tree.Quote(text), why)
	v.value = quotedValue
	return true
}

// isHeadedSentence reports whether a text is a sentence behind a heading, as in `Warning: do not edit`.
func isHeadedSentence(text string) bool {
	heading, sentence, _ := strings.Cut(text, ": ")
	first, _ := utf8.DecodeRuneInString(heading)
	isWords := !strings.ContainsFunc(heading, func(char rune) bool { return !unicode.IsLetter(char) && char != ' ' })
	return unicode.IsUpper(first) && isWords && isProse(sentence) && !strings.Contains(sentence, ": ")
}
