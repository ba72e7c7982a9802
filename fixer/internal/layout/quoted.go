package layout

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

// readQuoted reads a value that starts with a quote, and mends its quotes and escapes.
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
		v.rewrite(end, end+1, "", slip{cause: MissingComma, detail: extraComma, evident: true})
		return true
	case closed:
		return s.mendInnerQuotes(v, at)
	case strings.HasSuffix(v.Text, `\"`) && !s.runsOn(v, index):
		v.rewrite(at, len(v.Text), tree.Quote(v.Text[at+1:len(v.Text)-1]), slip{cause: BadEscape, detail: `\"`})
		return true
	}
	last, ok := s.closingLine(v, index, quote)
	if ok {
		v.rest = s.lines[index+1 : last+1]
		return true
	}
	s.closeQuote(v, index, at)
	return true
}

// mendInnerQuotes mends a scalar that quotes within its text end early, as in 'it's' or "say "hi"".
func (s *search) mendInnerQuotes(v *variant, at int) bool {
	whole, quote := v.Text[at:v.ValueEnd], v.Text[at:at+1]
	if !strings.HasSuffix(whole, quote) || !v.HasKey && v.Dashes == 0 {
		return s.quoteWhole(v, quote)
	}
	inner := whole[1 : len(whole)-1]
	why := slip{cause: NeedsQuotes, detail: quote}
	if s.isOddText(inner) {
		v.cost += costOddReading
	} else {
		inWords := hasPairedQuotes(inner)
		if quote == "'" {
			inWords = !strings.Contains(apostrophes().ReplaceAllString(inner, ""), "'")
		}
		why.evident = inWords && !strings.Contains(inner, ": ")
	}
	v.rewrite(at, v.ValueEnd, requote(inner, quote), why)
	return true
}

var apostrophes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL'(s|t|d|m|re|ll|ve)\b`) })

// hasPairedQuotes reports whether the double quotes within a text stand around words, as a writer's do.
// Those between two strings, as in `a" "b`, stand around a gap.
func hasPairedQuotes(text string) bool {
	parts := strings.Split(text, `"`)
	for i := 1; i < len(parts); i += 2 {
		before, quoted := parts[i-1], parts[i]
		opens := before == "" || strings.ContainsAny(before[len(before)-1:], " =([{")
		if !opens || quoted == "" || quoted != strings.Trim(quoted, " ,") {
			return false
		}
	}
	return len(parts)%2 == 1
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
		row := &s.rows[i]
		isYAML := row.keyLike || row.role == outline.Comment
		if isYAML && row.indent <= v.Owner() && !s.flat {
			return 0, false
		}
		end, closed := outline.QuoteEnd(text, 0)
		if closed {
			rest := strings.TrimLeft(text[end:], " \t")
			return i, rest == "" || rest[0] == '#' && len(rest) < len(text[end:])
		}
	}
	return 0, false
}

// closeQuote ends the scalar on the last line that stands deeper than its owner.
func (s *search) closeQuote(v *variant, index, at int) {
	quote, last := v.Text[at:at+1], index
	isDeeper := func(r *row) bool { return r.role == outline.Content && r.indent > v.Owner() }
	for next := s.nextFilled(last); next < len(s.rows); next = s.nextFilled(last) {
		if !isDeeper(&s.rows[next]) || !s.spend(1) {
			break
		}
		last = next
	}
	if last > index && (v.HasKey || v.Dashes > 0) {
		v.rest = slices.Clone(s.lines[index+1 : last+1])
		v.rest[len(v.rest)-1] = strings.TrimRight(v.rest[len(v.rest)-1], " \t") + quote
		v.slips, v.cost = append(v.slips, slip{cause: UnclosedQuote, detail: quote}), v.cost+costValue
		return
	}
	text, comment, commented := strings.Cut(v.Text[at:], " #")
	text = strings.TrimRight(text, " \t")
	end := at + len(text)
	other := map[string]string{`"`: "'", "'": `"`}[quote]
	if len(text) > 1 && strings.Count(text, other) == 1 && strings.HasSuffix(text, other) {
		// After several words, the other quote may be an apostrophe or a sign for inches.
		oneWord := !commented && !strings.Contains(text, " ")
		v.rewrite(end-1, end, quote, slip{cause: UnclosedQuote, detail: quote, evident: oneWord})
	} else {
		// A `#` with a word behind it, as in `color #fff`, may be more of the text.
		goesOn := comment != "" && comment[0] != ' '
		whole := !goesOn && s.isWholeWord(text[1:], index, commented)
		v.rewrite(end, end, quote, slip{cause: UnclosedQuote, detail: quote, evident: whole})
		if hasLoneQuote(strings.ReplaceAll(text[1:], `\"`, "")) || strings.HasSuffix(text, quote+quote) {
			v.cost += costOddReading
		}
	}
	end, closed := outline.QuoteEnd(v.Text, at)
	if closed {
		v.mendEscapes(at, end)
	}
}

// isWholeWord reports whether something shows that the text after a lone quote is all of it.
// Several words may go on past a ` #`, and any text may be that of a line which was cut short.
func (s *search) isWholeWord(text string, index int, commented bool) bool {
	switch {
	case text == "" || !endsLikeWord(text):
		return false
	case commented, s.isWholeElsewhere(text, index):
		return true
	case len(s.lines[index]) >= longLine+longLine/4:
		return false
	}
	return wholeForms().MatchString(text)
}

// endsLikeWord reports whether a text is one word, and does not end in a sign that was typed in place of a quote.
func endsLikeWord(text string) bool {
	if text == "" || text == "*" {
		return true
	}
	last := text[len(text)-1]
	closesVariable := strings.Contains(text, "$") && (last == '}' || last == ')')
	return !strings.ContainsAny(text, ` "'`) && (isWordRune(rune(last)) || closesVariable)
}

var wholeForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`^(true|false|\*)$`,
		`^\d+([KMGT]i|[mhs])$|^\d{3,}$`,          // an amount
		`\d+\.\d+\.\d+$`,                         // a version or an address
		`\.(com|org|net|io|ya?ml|json|conf|so)$`, // a host or a file
		`\$\{\w+\}$|\$\(\w+\)$`,                  // a variable
	}, "|"))
})
