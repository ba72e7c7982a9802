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

// addRespellings tries a troubled line as one with a stray, doubled or wrong character.
func (l *variantList) addRespellings() {
	if !l.isTroubled(l.index) {
		return
	}
	l.dropSigns()
	l.mendStart()
	l.mendColon()
	l.mendValue()
}

// respell adds the line with some bytes replaced, if it then reads as a key or an item with no further edit.
func (l *variantList) respell(start, end int, text, detail string, cost int) {
	old := l.line.Text
	v := l.arena.variants.put(variant{Line: outline.Parse(old[:start] + text + old[end:]), cost: cost})
	v.offset = v.Indent - l.line.Indent
	v.slips = []slip{{cause: StrayCharacter, detail: detail, sign: old[start:end]}}
	isEntry := v.HasKey && !isOddKey(v.Key()) || !v.HasKey && v.Dashes > 0
	known := slices.ContainsFunc(l.all, func(other *variant) bool { return other.Text == v.Text })
	makesTag := strings.HasPrefix(v.ValueText(), "!")
	keepsComment := v.Text[v.Comment:] == old[l.line.Comment:]
	if !isEntry || known || makesTag || !keepsComment || !l.readsAsItIs(v, l.index) {
		return
	}
	if v.value == plainValue && hasLoneQuote(v.Bare()) {
		v.cost += costOddReading
	}
	if v.HasKey && v.Key() != l.line.Key() && !l.isKnownKey(v.name) {
		v.cost += costUnfamiliarKey
	}
	l.all = append(l.all, v)
}

// dropSigns tries the line without each of its signs, the doubled ones first.
func (l *variantList) dropSigns() {
	text := l.line.Text[:l.line.ValueEnd]
	var signs []int
	for at := l.line.Indent; at < len(text) && len(signs) < mostSigns; at++ {
		if l.mayBeStray(at) {
			signs = append(signs, at)
		}
	}
	for _, at := range signs {
		if at > 0 && text[at-1] == text[at] {
			l.respell(at, at+1, "", doubledSign, costDoubled)
		}
	}
	for _, at := range signs {
		if l.isEssential(at) {
			l.respell(at, at+1, "", straySign, costStray+costOddReading)
		} else {
			l.respell(at, at+1, "", straySign, costStray)
		}
	}
}

// mayBeStray reports whether the character at an offset is a sign that could have broken the line.
// Within a word, dots, dashes and slashes are at home.
func (l *variantList) mayBeStray(at int) bool {
	text := l.line.Text
	sign := text[at]
	if sign <= ' ' || sign > '~' || isWordRune(rune(sign)) {
		return false
	}
	if isNegatedCondition(l.line.ValueText()) {
		return false // every sign is an operator
	}
	if at < l.line.Start {
		return false // a dash has variants of its own
	}
	isInner := at > l.line.Start && at+1 < l.line.ValueEnd
	withinWord := isInner && isKeyRune(rune(text[at-1])) && isKeyRune(rune(text[at+1]))
	return !withinWord || !isKeyRune(rune(sign))
}

// isEssential reports whether a sign more likely belongs to the value than not: the colon of a
// sentence, the dash of a flag, an opening quote or one within brackets, or a sign of a pattern.
func (l *variantList) isEssential(at int) bool {
	text := l.line.Text[:l.line.ValueEnd]
	switch {
	case text[at] == ':':
		return at+1 < len(text) && text[at+1] == ' '
	case text[at] == '-':
		return true
	case text[at] == '\\':
		return strings.Count(text, `\`) > 1 || pattern().MatchString(text)
	case text[at] == '"' && strings.IndexAny(l.line.Bare(), "[{") == 0:
		return true
	case at == l.line.Value:
		return strings.IndexByte(`"'[{`, text[at]) >= 0 || hasKnownForm(text[at:])
	}
	return at == l.line.Start && text[at] == '*'
}

// mendStart tries a lone character before the key as a dash, as a space, and as nothing.
func (l *variantList) mendStart() {
	at := l.line.Indent
	text := l.line.Text[at:]
	if l.line.Dashes > 0 || len(text) < 3 || text[0] > '~' || text[1] != ' ' && text[1] != '-' {
		return
	}
	cost := costStray
	if isWordRune(rune(text[0])) {
		cost = costStrayLetter
	}
	if text[1] == ' ' && text[2] != ' ' {
		l.respell(at, at+1, "-", signForDash, cost-costItemLike)
	}
	l.respell(at, at+1, " ", signForSpace, cost)
	l.respell(at, at+1, "", straySign, cost)
}

// mendColon tries the character after a key as its colon, or as the space after that.
func (l *variantList) mendColon() {
	body := l.line.Text[l.line.Start:l.line.ValueEnd]
	word := body[:keyLength(body)]
	end, rest := l.line.Start+len(word), body[len(word):]
	switch {
	case word == "":
	case len(rest) > 1 && rest[0] == ':' && rest[1] != ' ':
		if len(rest) == 2 || rest[2] == ' ' {
			l.respell(end+1, end+2, "", straySign, costStrayLetter)
		} else if !startsLikeValue(rest[1:]) && rest[1] <= '~' {
			l.respell(end+1, end+2, " ", signForSpace, costWrongColon)
		}
	case rest == "" || rest[0] == ' ':
		last := len(word) - 1
		if !l.isKnownKey(word) && l.isKnownKey(word[:last]) {
			l.respell(end-1, end, ":", signForColon, costStray)
		}
	case rest[0] > '~':
	case len(rest) == 1 || rest[1] == ' ':
		l.respell(end, end+1, ":", signForColon, costWrongColon)
	case rest[0] == '=' && (l.line.Dashes == 0 || l.isKnownKey(word)):
		l.respell(end, end+1, ": ", signForColon, costStrayLetter)
	}
}

// mendValue tries the slips that only a value can have.
func (l *variantList) mendValue() {
	value := l.line.ValueText()
	start, end := l.line.Value, l.line.ValueEnd
	switch {
	case len(value) < 2:
	case value[0] == '`' && strings.IndexByte(value[1:], '`') == len(value)-2:
		l.respell(start, end, tree.Quote(value[1:len(value)-1]), signForQuotes, costDoubled)
	case (value[0] == '*' || value[0] == '&') && value[1] == ' ' && isAnchorName(strings.Fields(value + " .")[1]):
		l.respell(start+1, start+2, "", spacedAlias, costDoubled)
	case strings.ContainsAny(value[len(value)-2:len(value)-1], `"']}|>`) && isWordRune(rune(value[len(value)-1])):
		l.respell(end-1, end, "", straySign, costStrayLetter)
	}
}
