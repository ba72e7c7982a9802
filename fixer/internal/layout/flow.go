package layout

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/model/outline"
)

// flowReader walks a flow collection across lines, and mends its quotes, commas and brackets.
type flowReader struct {
	search *search
	// first is the index of the collection's first line, and lines holds it and those after it.
	first int
	lines []string
	slips []slip
	// row and at are the place reached; lastRow and lastEnd are where the last token ended.
	row, at, lastRow, lastEnd int
	closers                   []byte
	afterValue, nested        bool
	// afterColon is true where the entry in hand of a flow map has had its colon.
	afterColon bool
}

func (s *search) readFlow(v *variant, index, at int) bool {
	v.value = flowList
	if v.Text[at] == '{' {
		v.value = flowMap
	}
	end, closed := outline.FlowEnd(v.Text, at)
	if closed && end < v.ValueEnd && !strings.ContainsAny(v.Text[at:v.ValueEnd], `"'`) {
		rest := v.Text[end:v.ValueEnd]
		if strings.Trim(rest, "]}, ") != "" {
			return s.quoteWhole(v, v.Text[at:at+1]) // a sentence that happens to start with a bracket
		}
	}
	r := flowReader{search: s, first: index, lines: []string{v.Text}, at: at}
	if !r.read(v) {
		return s.quoteWhole(v, v.Text[at:at+1])
	}
	v.Line, v.rest = outline.Parse(r.lines[0]), r.lines[1:]
	v.slips, v.cost = append(v.slips, r.slips...), v.cost+costValue*min(len(r.slips), 1)
	return true
}

func (r *flowReader) read(v *variant) bool {
	for r.search.spend(1) {
		text := r.lines[r.row]
		r.at = len(text) - len(strings.TrimLeft(text[r.at:], " \t"))
		if r.at == len(text) || text[r.at] == '#' {
			if !r.nextLine(v) {
				r.closeAll()
				return true
			}
			continue
		}
		r.token(text)
		r.lastRow, r.lastEnd = r.row, r.at
		if len(r.closers) == 0 {
			return r.finish()
		}
	}
	return false
}

// nextLine moves on, unless the next line plainly belongs to the block around the collection.
func (r *flowReader) nextLine(v *variant) bool {
	s := r.search
	next := r.first + r.row + 1
	if next == len(s.lines) {
		return false
	}
	line := s.lineAt(next)
	if line.Role == outline.Content && (v.HasKey || v.Dashes > 0) && line.Indent <= v.Owner() {
		if line.Dashes > 0 || line.HasKey && line.Text[line.Start] != '"' && !strings.HasSuffix(line.ValueText(), ",") {
			return false
		}
	}
	r.lines, r.row, r.at = append(r.lines, s.lines[next]), r.row+1, 0
	return true
}

func (r *flowReader) token(text string) {
	char := text[r.at]
	switch char {
	case ']', '}':
		want := r.closers[len(r.closers)-1]
		if char != want && len(r.closers) > 1 {
			r.insertAfterLast(string(want), slip{cause: UnclosedBracket, detail: string(want)})
			r.closers = r.closers[:len(r.closers)-1]
			return
		}
		if char != want {
			r.replace(r.at, r.at+1, string(want), slip{cause: UnclosedBracket, detail: string(want), evident: true})
		}
		r.closers = r.closers[:len(r.closers)-1]
		r.at, r.afterValue, r.afterColon = r.at+1, true, true
	case ',', ':':
		if char == ',' && !r.afterValue && r.lastEnd > 0 && r.lastByte() == ',' {
			r.replace(r.at, r.at+1, "", slip{cause: MissingComma, detail: extraComma, evident: r.at == r.lastEnd})
			return
		}
		r.at, r.afterValue, r.afterColon = r.at+1, false, char == ':'
	default:
		if r.afterValue && (opensValue(char) || closesValue(r.lastByte()) || r.startsEntry(text)) {
			r.separate(char)
		}
		r.value()
	}
}

func opensValue(char byte) bool { return strings.IndexByte(`"'[{`, char) >= 0 }

func closesValue(char byte) bool { return strings.IndexByte(`"']}`, char) >= 0 }

// lastByte returns the byte that the last token ended with.
func (r *flowReader) lastByte() byte { return r.lines[r.lastRow][r.lastEnd-1] }

// endsPlain reports whether a plain scalar within brackets ends before some text.
func endsPlain(rest string) bool {
	if rest == "" || rest == ":" || strings.Contains(",[]{}", rest[:1]) {
		return true
	}
	return strings.HasPrefix(rest, " #") || strings.HasPrefix(rest, ": ")
}

// separate puts in the comma or the colon that is missing between two values, given the start of the second.
func (r *flowReader) separate(next byte) {
	// Two whole tokens show that only the sign between them is gone. Anything else may be one torn value.
	standApart := r.row > r.lastRow || r.at > r.lastEnd
	whole := closesValue(r.lastByte()) && opensValue(next) && standApart
	whole = whole && r.lines[r.lastRow][max(0, r.lastEnd-2)] != ',' // the comma and a quote were swapped
	if r.closers[len(r.closers)-1] == '}' && !r.afterColon {
		r.insertAfterLast(":", slip{cause: MissingColon, detail: inBrackets, evident: whole})
		r.afterColon = true
		return
	}
	r.insertAfterLast(",", slip{cause: MissingComma, evident: whole})
	r.afterColon = false
}

// These are details of slips within a flow collection.
const (
	// inBrackets is for a colon that is missing within a flow map.
	inBrackets = "in brackets"
	// extraBracket is for one that closes nothing, and extraComma for a comma that parts nothing.
	extraBracket = "extra"
	extraComma   = ",,"
)

// startsEntry reports whether a new line of a flow map starts with a key.
func (r *flowReader) startsEntry(text string) bool {
	return r.row > r.lastRow && outline.Parse(text).HasKey
}

func (r *flowReader) value() {
	text := r.lines[r.row]
	r.afterValue = true
	char := text[r.at]
	switch char {
	case '[', '{':
		r.nested = r.nested || len(r.closers) > 0
		r.closers = append(r.closers, char+(']'-'['))
		r.at, r.afterValue, r.afterColon = r.at+1, false, false
	case '"', '\'':
		r.quoted(text)
	case '&', '!':
		r.at += strings.IndexAny(text[r.at:]+" ", " \t,]}")
		r.afterValue = false
	default:
		start := r.at
		r.at++
		for !endsPlain(text[r.at:]) {
			r.at++
		}
		word := strings.TrimRight(text[start:r.at], " \t")
		r.at = start + len(word)
		if strings.Contains("@`%", word[:1]) || word[0] == '*' && !isAnchorName(word[1:]) {
			why := slip{cause: NeedsQuotes, detail: word[:1], evident: hasKnownForm(word)}
			r.replace(start, r.at, `"`+word+`"`, why)
			r.at += 2
		}
	}
}

func (r *flowReader) quoted(text string) {
	start, quote := r.at, text[r.at:r.at+1]
	end, closed := outline.QuoteEnd(text, start)
	if closed && (end == len(text) || strings.Contains(" \t,]}:", text[end:end+1])) {
		mended, why := escapesMended(text[start:end])
		if quote == `"` && why.cause != none {
			r.replace(start, end, mended, why)
			end = start + len(mended)
		}
		r.at = end
		return
	}
	if closed && r.escapeInnerQuotes(text) {
		return
	}
	inner := text[start+1 : end]
	if closed {
		// The quote that seems to close this scalar opens the next one, unless only a comma was lost.
		inner = inner[:len(inner)-1]
		trimmed := strings.TrimRight(inner, " [{")
		if !strings.HasSuffix(trimmed, ",") && !strings.HasSuffix(trimmed, ":") {
			r.at = end
			return
		}
		inner = strings.TrimRight(trimmed[:len(trimmed)-1], "]}")
	} else {
		inner, _, _ = strings.Cut(inner, " #")
		trimmed := strings.TrimRight(inner, " ,]}")
		if trimmed == inner && r.joinLines(quote) {
			return
		}
		inner = trimmed
	}
	r.at = start + 1 + len(inner)
	// A comma within the text may be where it was meant to end.
	whole := endsLikeWord(inner) && r.at < len(text) && !strings.Contains(inner, ",")
	r.replace(r.at, r.at, quote, slip{cause: UnclosedQuote, detail: quote, evident: whole})
	r.at++
}

// escapeInnerQuotes keeps a scalar whole that has a quoted word within it, as in "echo "hi" there".
func (r *flowReader) escapeInnerQuotes(text string) bool {
	const longest = 1000
	if text[r.at] != '"' {
		return false
	}
	for end := r.at + 1; end < min(len(text), r.at+longest); end++ {
		rest := strings.TrimLeft(text[end+1:], " ")
		if text[end] != '"' || rest != "" && strings.IndexByte(",]}", rest[0]) < 0 {
			continue
		}
		inner := text[r.at+1 : end]
		if !hasPairedQuotes(inner) || strings.Contains(inner, `\`) {
			continue
		}
		mended := `"` + strings.ReplaceAll(inner, `"`, `\"`) + `"`
		r.replace(r.at, end+1, mended, slip{cause: NeedsQuotes, detail: `"`})
		r.at += len(mended)
		return true
	}
	return false
}

// joinLines follows a quoted scalar onto the line where a separator shows that it ends.
func (r *flowReader) joinLines(quote string) bool {
	s := r.search
	for i := r.first + r.row + 1; i < len(s.lines) && s.spend(1); i++ {
		text := quote + s.lines[i]
		end, closed := outline.QuoteEnd(text, 0)
		if closed {
			rest := strings.TrimLeft(text[end:], " ")
			if rest != "" && !strings.Contains(",]}#", rest[:1]) {
				return false
			}
			r.lines = append(r.lines, s.lines[r.first+r.row+1:i+1]...)
			r.row, r.at = i-r.first, end-1
			return true
		}
	}
	return false
}

func (r *flowReader) replace(start, end int, text string, why slip) {
	const bytesPerStep = 64
	r.search.spend(len(r.lines[r.row]) / bytesPerStep) // a long line is copied for each edit
	r.lines[r.row] = r.lines[r.row][:start] + text + r.lines[r.row][end:]
	why.below = r.row
	r.slips = append(r.slips, why)
}

func (r *flowReader) insertAfterLast(text string, why slip) {
	row := r.row
	r.row = r.lastRow
	r.replace(r.lastEnd, r.lastEnd, text, why)
	r.row, r.lastEnd = row, r.lastEnd+len(text)
	if row == r.lastRow {
		r.at += len(text)
	}
}

// closeAll closes what is open after the last token.
// With nested collections, that may not be where the bracket was lost.
func (r *flowReader) closeAll() {
	closers := slices.Clone(r.closers)
	slices.Reverse(closers)
	// A word or a comma at the end may be where a line, or the whole text, was cut short.
	endsWhole := strings.IndexByte(`"'`, r.lastByte()) >= 0 && len(r.slips) == 0
	swappedWithBracket := strings.ContainsAny(r.lines[r.lastRow][max(0, r.lastEnd-2):r.lastEnd], "]}")
	endsWhole = endsWhole && !swappedWithBracket
	why := slip{cause: UnclosedBracket, detail: string(closers[:1]), evident: endsWhole && !r.nested && r.lastRow == 0}
	r.insertAfterLast(string(closers), why)
	r.slips[len(r.slips)-1].below = 0
	r.lines = r.lines[:r.lastRow+1]
}

// finish deals with what follows the last bracket on its line.
func (r *flowReader) finish() bool {
	text := r.lines[r.row]
	rest, _, _ := strings.Cut(text[r.at:], " #")
	rest = strings.TrimRight(rest, " \t")
	switch {
	case rest == "":
		return true
	case rest == ",":
		r.replace(r.at, r.at+1, "", slip{cause: MissingComma, detail: extraComma, evident: r.lastRow == 0})
		return true
	case strings.Trim(rest, "]} ") == "":
		why := slip{cause: UnclosedBracket, detail: extraBracket, evident: !r.nested && len(rest) == 1}
		r.replace(r.at, r.at+len(rest), "", why)
		return true
	}
	return false
}
