package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// mostSigns bounds the signs of one line that are each tried as the stray one.
const mostSigns = 24

// What was wrong with a character. These are the details of a StrayCharacter slip.
const (
	doubledSign   = "doubled"
	straySign     = "stray"
	signForDash   = "for a dash"
	signForColon  = "for a colon"
	signForSpace  = "for a space"
	signForQuotes = "for quotes"
	spacedAlias   = "spaced alias"
)

// respeller collects the variants of one line in which a single character is taken out or replaced.
type respeller struct {
	*search
	index int
	line  outline.Line
	all   []*variant
}

// respellings lists the ways to read a troubled line as one with a stray, doubled or wrong character.
func (s *search) respellings(index int, line outline.Line) []*variant {
	r := respeller{search: s, index: index, line: line}
	r.dropSigns()
	r.mendStart()
	r.mendColon()
	r.mendValue()
	return r.all
}

// try adds the line with some bytes replaced, if it then reads as a key or an item with no further edit.
func (r *respeller) try(start, end int, text, detail string, cost int) {
	old := r.line.Text
	v := &variant{Line: outline.Parse(old[:start] + text + old[end:]), cost: cost}
	v.offset = v.Indent - r.line.Indent
	v.slips = []slip{{cause: StrayCharacter, detail: detail, sign: old[start:end]}}
	isEntry := v.HasKey && !isOddKey(v.Key()) || !v.HasKey && v.Dashes > 0
	known := slices.ContainsFunc(r.all, func(other *variant) bool { return other.Text == v.Text })
	makesTag := strings.HasPrefix(v.ValueText(), "!")
	keepsComment := v.Text[v.Comment:] == old[r.line.Comment:]
	if !isEntry || known || makesTag || !keepsComment || !r.readsAsItIs(v, r.index) {
		return
	}
	if v.value == plainValue && hasLoneQuote(v.Bare()) {
		v.cost += costOddReading
	}
	if v.HasKey && v.Key() != r.line.Key() && !r.isKnownKey(v.name) {
		v.cost += costUnfamiliarKey
	}
	r.all = append(r.all, v)
}

// dropSigns tries the line without each of its signs, the doubled ones first.
func (r *respeller) dropSigns() {
	text := r.line.Text[:r.line.ValueEnd]
	var signs []int
	for at := r.line.Indent; at < len(text) && len(signs) < mostSigns; at++ {
		if r.mayBeStray(at) {
			signs = append(signs, at)
		}
	}
	for _, at := range signs {
		if at > 0 && text[at-1] == text[at] {
			r.try(at, at+1, "", doubledSign, costDoubled)
		}
	}
	for _, at := range signs {
		if r.isEssential(at) {
			r.try(at, at+1, "", straySign, costStray+costOddReading)
		} else {
			r.try(at, at+1, "", straySign, costStray)
		}
	}
}

// mayBeStray reports whether the character at an offset is a sign that could have broken the line.
// Within a word, dots, dashes and slashes are at home.
func (r *respeller) mayBeStray(at int) bool {
	text := r.line.Text
	sign := text[at]
	if sign <= ' ' || sign > '~' || isWordRune(rune(sign)) {
		return false
	}
	if isNegatedCondition(r.line.ValueText()) {
		return false // every sign is an operator
	}
	if at < r.line.Start {
		return false // a dash has variants of its own
	}
	isInner := at > r.line.Start && at+1 < r.line.ValueEnd
	withinWord := isInner && isKeyRune(rune(text[at-1])) && isKeyRune(rune(text[at+1]))
	return !withinWord || !isKeyRune(rune(sign))
}

// isEssential reports whether a sign more likely belongs to the value than not: the colon of a
// sentence, the dash of a flag, an opening quote or one within brackets, or a sign of a pattern.
func (r *respeller) isEssential(at int) bool {
	text := r.line.Text[:r.line.ValueEnd]
	switch {
	case text[at] == ':':
		return at+1 < len(text) && text[at+1] == ' '
	case text[at] == '-':
		return true
	case text[at] == '\\':
		return strings.Count(text, `\`) > 1 || pattern().MatchString(text)
	case text[at] == '"' && strings.IndexAny(r.line.Bare(), "[{") == 0:
		return true
	case at == r.line.Value:
		return strings.IndexByte(`"'[{`, text[at]) >= 0 || r.hasKnownForm(text[at:])
	}
	return at == r.line.Start && text[at] == '*'
}

// mendStart tries a lone character before the key as a dash, as a space, and as nothing.
func (r *respeller) mendStart() {
	at := r.line.Indent
	text := r.line.Text[at:]
	if r.line.Dashes > 0 || len(text) < 3 || text[0] > '~' || text[1] != ' ' && text[1] != '-' {
		return
	}
	cost := costStray
	if isWordRune(rune(text[0])) {
		cost = costStrayLetter
	}
	if text[1] == ' ' && text[2] != ' ' {
		r.try(at, at+1, "-", signForDash, cost-costItemLike)
	}
	r.try(at, at+1, " ", signForSpace, cost)
	r.try(at, at+1, "", straySign, cost)
}

// mendColon tries the character after a key as its colon, or as the space after that.
func (r *respeller) mendColon() {
	body := r.line.Text[r.line.Start:r.line.ValueEnd]
	word := body[:keyLength(body)]
	end, rest := r.line.Start+len(word), body[len(word):]
	switch {
	case word == "":
	case len(rest) > 1 && rest[0] == ':' && rest[1] != ' ':
		if len(rest) == 2 || rest[2] == ' ' {
			r.try(end+1, end+2, "", straySign, costStrayLetter)
		} else if !startsLikeValue(rest[1:]) && rest[1] <= '~' {
			r.try(end+1, end+2, " ", signForSpace, costWrongColon)
		}
	case rest == "" || rest[0] == ' ':
		last := len(word) - 1
		if !r.isKnownKey(word) && r.isKnownKey(word[:last]) {
			r.try(end-1, end, ":", signForColon, costStray)
		}
	case rest[0] > '~':
	case len(rest) == 1 || rest[1] == ' ':
		r.try(end, end+1, ":", signForColon, costWrongColon)
	case rest[0] == '=' && (r.line.Dashes == 0 || r.isKnownKey(word)):
		r.try(end, end+1, ": ", signForColon, costStrayLetter)
	}
}

// mendValue tries the slips that only a value can have.
func (r *respeller) mendValue() {
	value := r.line.ValueText()
	start, end := r.line.Value, r.line.ValueEnd
	switch {
	case len(value) < 2:
	case value[0] == '`' && strings.IndexByte(value[1:], '`') == len(value)-2:
		r.try(start, end, tree.Quote(value[1:len(value)-1]), signForQuotes, costDoubled)
	case (value[0] == '*' || value[0] == '&') && value[1] == ' ' && isAnchorName(strings.Fields(value + " .")[1]):
		r.try(start+1, start+2, "", spacedAlias, costDoubled)
	case strings.ContainsAny(value[len(value)-2:len(value)-1], `"']}|>`) && isWordRune(rune(value[len(value)-1])):
		r.try(end-1, end, "", straySign, costStrayLetter)
	}
}
