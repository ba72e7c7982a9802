package layout

import (
	"hash/fnv"
	"strings"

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
	if v.HasKey {
		v.name = v.Name()
		v.hash = hashOf(v.name)
		if v.name == "" && v.Key() == "" || v.Key() != "" && strings.Contains("@`%,]}|>", v.Key()[:1]) {
			return false
		}
	}
	bare := v.Bare()
	at := v.ValueEnd - len(bare)
	if property := v.Text[v.Value:at]; strings.HasPrefix(property, "&") && !isAnchorName(strings.Fields(property)[0][1:]) {
		return v.quoteWhole("&")
	}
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
	case strings.Contains("*@`%|>,]}", bare[:1]) || v.HasKey && (bare == "-" || bare == "?" || strings.HasPrefix(bare, "- ") || strings.HasPrefix(bare, "? ")):
		if strings.HasPrefix(bare, "- ") && bare != "- " {
			return v.quoteWhole("-") && v.guessed()
		}
		return v.quoteWhole(bare[:1])
	case v.name == "image" && strings.Count(bare, " ") == 1 && strings.Contains(bare, ": "):
		v.rewrite(at, v.ValueEnd, strings.Replace(bare, " ", "", 1), slip{cause: StraySpace})
		v.value = plainValue
	case strings.Contains(bare, ": ") || strings.HasSuffix(bare, ":"):
		return v.quoteWhole(": ")
	default:
		v.value, v.class = plainValue, tree.Classify(bare)
	}
	return true
}

func isAnchorName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool { return !isKeyRune(c) || strings.ContainsRune("./$", c) })
}

// rewrite replaces part of the variant's line and records why.
func (v *variant) rewrite(start, end int, text string, why slip) {
	v.Line = outline.Parse(v.Text[:start] + text + v.Text[end:])
	v.slips, v.cost = append(v.slips, why), v.cost+costValue
}

func (v *variant) guessed() bool {
	v.slips[len(v.slips)-1].guess = true
	return true
}

// quoteWhole puts the value in quotes exactly as it was typed.
func (v *variant) quoteWhole(culprit string) bool {
	if !v.HasKey && v.Dashes == 0 {
		return false // stray text, of which quotes would only hide that it is stray
	}
	v.rewrite(v.Value, v.ValueEnd, tree.Quote(v.ValueText()), slip{cause: NeedsQuotes, detail: culprit})
	v.value = quotedValue
	return true
}

func (s *search) readQuoted(v *variant, index, at int) bool {
	v.value = quotedValue
	quote := v.Text[at : at+1]
	end, closed := outline.QuoteEnd(v.Text, at)
	switch {
	case closed && end >= v.ValueEnd:
		v.mendEscapes(at, end)
		return true
	case closed && !v.HasKey && v.Text[end] == ':':
		return false // a key that lost its space
	case closed && v.Text[end:v.ValueEnd] == ",":
		v.rewrite(end, end+1, "", slip{cause: MissingComma, detail: ",,"})
		return true
	case closed:
		// Quotes within the text end it early, as in 'it's' or "say "hi"".
		if whole := v.Text[at:v.ValueEnd]; strings.HasSuffix(whole, quote) && (v.HasKey || v.Dashes > 0) {
			v.rewrite(at, v.ValueEnd, requote(whole[1:len(whole)-1], quote), slip{cause: NeedsQuotes, detail: quote, guess: strings.Contains(whole, quote+" "+quote)})
			return true
		}
		return v.quoteWhole(quote) && v.guessed()
	case strings.HasSuffix(v.Text, `\"`) && !s.runsOn(v, index):
		v.rewrite(at, len(v.Text), tree.Quote(v.Text[at+1:len(v.Text)-1]), slip{cause: BadEscape, detail: `\"`, guess: true})
		return true
	}
	if last, ok := s.closingLine(v, index, quote); ok {
		v.rest = s.lines[index+1 : last+1]
		return true
	}
	s.closeQuote(v, index, at)
	return true
}

func requote(text, quote string) string {
	if quote == "'" {
		return tree.Quote(strings.ReplaceAll(text, "''", "'"))
	}
	return tree.Quote(strings.ReplaceAll(text, `\"`, `"`))
}

// runsOn reports whether the next line stands deeper than the value's owner, as more of its text would.
func (s *search) runsOn(v *variant, index int) bool {
	next := s.nextFilled(index)
	return next < len(s.rows) && s.rows[next].indent > v.Owner()
}

// closingLine finds the line on which a quoted scalar of several lines truly ends.
func (s *search) closingLine(v *variant, index int, quote string) (int, bool) {
	for i := index + 1; i < len(s.lines) && s.spend(1); i++ {
		text := quote + s.lines[i]
		if row := s.rows[i]; row.role != outline.Blank && row.indent <= v.Owner() && (row.keyLike || row.role == outline.Comment) && !s.flat {
			return 0, false
		}
		if end, closed := outline.QuoteEnd(text, 0); closed {
			rest := strings.TrimLeft(text[end:], " \t")
			return i, rest == "" || rest[0] == '#' && len(rest) < len(text[end:])
		}
	}
	return 0, false
}

// closeQuote ends the scalar on the last line that stands deeper than its owner.
func (s *search) closeQuote(v *variant, index, at int) {
	quote, last := v.Text[at:at+1], index
	for next := s.nextFilled(last); next < len(s.rows) && s.rows[next].indent > v.Owner() && s.rows[next].role == outline.Content && s.spend(1); next = s.nextFilled(last) {
		last = next
	}
	if last > index && (v.HasKey || v.Dashes > 0) {
		v.rest = append([]string(nil), s.lines[index+1:last+1]...)
		v.rest[len(v.rest)-1] = strings.TrimRight(v.rest[len(v.rest)-1], " \t") + quote
		v.slips, v.cost = append(v.slips, slip{cause: UnclosedQuote, detail: quote, guess: s.rows[last].keyLike}), v.cost+costValue
		return
	}
	text, _, commented := strings.Cut(v.Text[at:], " #")
	text = strings.TrimRight(text, " \t")
	end := at + len(text)
	if other := map[string]string{`"`: "'", "'": `"`}[quote]; len(text) > 1 && strings.Count(text, other) == 1 && strings.HasSuffix(text, other) {
		v.rewrite(end-1, end, quote, slip{cause: UnclosedQuote, detail: quote, guess: commented})
	} else {
		// Text of several words could go on past the ` #`; one word hardly does.
		v.rewrite(end, end, quote, slip{cause: UnclosedQuote, detail: quote, guess: commented && strings.Contains(text, " ")})
	}
	if end, closed := outline.QuoteEnd(v.Text, at); closed {
		v.mendEscapes(at, end)
	}
}

// mendEscapes keeps the backslashes of a double-quoted scalar that has an escape which YAML lacks.
func (v *variant) mendEscapes(at, end int) {
	if v.Text[at] != '"' {
		return
	}
	if mended, why := escapesMended(v.Text[at:end]); why.cause != none {
		v.rewrite(at, end, mended, why)
	}
}

func escapesMended(quoted string) (string, slip) {
	inner := quoted[1 : len(quoted)-1]
	var doubled strings.Builder
	var why slip
	good, onlySlashes := 0, true
	for i := 0; i < len(inner); i++ {
		doubled.WriteByte(inner[i])
		if inner[i] != '\\' || i+1 == len(inner) {
			continue
		}
		if i++; isEscape(inner[i:]) {
			good++
		} else {
			doubled.WriteByte('\\')
			why, onlySlashes = slip{cause: BadEscape, detail: strings.ToValidUTF8(inner[i-1:i+1], "")}, onlySlashes && inner[i] == '/'
		}
		doubled.WriteByte(inner[i])
	}
	switch {
	case why.cause == none:
		return quoted, why
	case onlySlashes:
		return strings.NewReplacer(`\\`, `\\`, `\/`, "/").Replace(quoted), why // JSON's way to write a slash
	case strings.Contains(inner, `\"`) || strings.Contains(inner, `\\`):
		why.guess = true
		return `"` + doubled.String() + `"`, why
	}
	// In a Windows path, even the backslash of \temp or \new is only a backslash.
	why.guess = good > 0 && !strings.Contains(inner, `:\`)
	return tree.Quote(inner), why
}

func isEscape(text string) bool {
	digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[text[0]]
	if digits == 0 {
		return strings.Contains("0abt\tnvfre \"'\\N_LP", text[:1])
	}
	return len(text) > digits && strings.Trim(text[1:1+digits], "0123456789abcdefABCDEF") == ""
}
