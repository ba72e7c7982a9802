package layout

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model/outline"
)

func isOddSpace(char rune) bool { return char > unicode.MaxASCII && unicode.Is(unicode.Zs, char) }

func isInvisible(char rune) bool {
	return char >= 0x200b && char <= 0x200f || char == 0x2060 || char == 0xfeff || char == 0xad
}

// looksBlank reports whether a character shows as a space or as nothing.
func looksBlank(char rune) bool { return char == ' ' || isOddSpace(char) || isInvisible(char) }

func isOddDash(char rune) bool {
	return char >= 0x2010 && char <= 0x2015 || char == 0x2212 || char == '－' || char == '•'
}

const (
	curlyDouble = "“”„＂"
	curlySingle = "‘’"
	fullWidth   = "：，［］｛｝＃"
)

func isPasted(char rune) bool {
	return isOddSpace(char) || isInvisible(char) || isOddDash(char) ||
		strings.ContainsRune(curlyDouble+curlySingle+fullWidth, char)
}

func hasPastedCharacters(text string) bool {
	isForeign := func(char rune) bool { return char >= utf8.RuneSelf && isPasted(char) }
	return !tree.IsASCII(text) && strings.ContainsFunc(text, isForeign)
}

// replacePastedCharacters puts ASCII in place of look-alikes that stand where YAML has syntax.
// What stands within a quoted or block scalar, a comment or a sentence is the author's.
func (s *source) replacePastedCharacters() []Fault {
	var faults []Fault
	var scanner outline.Scanner
	previous := outline.Line{}
	for i, text := range s.lines {
		if hasPastedCharacters(text) {
			mended, guess := mendLine(text, &scanner, previous)
			if mended != text && hasOnlyNoBreakSpaces(text) {
				mended, guess = mendOtherSpaces(mended, guess)
			}
			s.lines[i] = mended
			if mended != text {
				faults = append(faults, Fault{
					Cause:   PastedCharacter,
					Message: describeCharacter(text, mended),
					Remedy:  "replace the pasted characters with plain ones",
					first:   i,
					last:    i,
					evident: !guess,
				})
			}
		}
		line := scanner.Next(s.lines[i])
		if line.Role == outline.Content && (line.HasKey || line.Dashes > 0) {
			previous = line
		}
	}
	return faults
}

const noBreakSpace = "\u00a0"

// hasOnlyNoBreakSpaces reports whether every space of a line is a no-break one, as some web pages give them.
func hasOnlyNoBreakSpaces(text string) bool {
	return strings.Contains(text, noBreakSpace) && !strings.Contains(text, " ")
}

// mendOtherSpaces replaces the no-break spaces that are left between the words of such a line.
// A command fails with them, but the author may have meant some, so that is a guess.
func mendOtherSpaces(text string, guessed bool) (mended string, guess bool) {
	end := outline.Parse(text).Comment
	if !strings.Contains(text[:end], noBreakSpace) {
		return text, guessed
	}
	return strings.ReplaceAll(text[:end], noBreakSpace, " ") + text[end:], true
}

// MendCharacters mends the start of a line that cannot be parsed as a whole, and says what was wrong with it.
func MendCharacters(text string) (mended, message string) {
	if !hasPastedCharacters(text) {
		return text, ""
	}
	mended, _ = mendLine(text, &outline.Scanner{}, outline.Line{})
	if strings.TrimRightFunc(text, unicode.IsSpace) != text {
		// A letter stands for what follows, so that the text's last space is not taken for a trailing one.
		mended, _ = mendLine(text+"x", &outline.Scanner{}, outline.Line{})
		mended = strings.TrimSuffix(mended, "x")
	}
	return mended, describeCharacter(text, mended)
}

func mendLine(text string, scanner *outline.Scanner, previous outline.Line) (mended string, guess bool) {
	body := strings.TrimLeftFunc(text, func(c rune) bool { return c == '\t' || looksBlank(c) })
	indent := plainSpaces(text[:len(text)-len(body)])
	owner, margin, open := scanner.Block()
	if open && (len(indent) > owner || body == "") {
		spaces := len(text) - len(strings.TrimLeft(text, " "))
		if spaces >= margin && spaces > owner {
			return text, false
		}
		return indent + body, false
	}
	probe := *scanner
	line := probe.Next(indent + body)
	switch {
	case line.Role == outline.Continuation && scanner.InQuotes():
		return text, false
	case line.Role == outline.Continuation:
		return indent + mendFlowCharacters(body), false
	case line.Role == outline.Blank:
		return "", false
	case !line.HasKey && line.Indent > previous.Owner() && previous.Bare() != "":
		return text, false // the next line of a sentence
	}
	line = outline.Parse(indent + mendLead(body))
	value, guess := mendValueCharacters(line)
	key := strings.Map(plainRune, line.Key())
	if strings.HasPrefix(key, `"`) || strings.HasPrefix(key, "'") {
		key = line.Key()
	}
	head := line.Text[:line.Start] + straighten(key) + line.Text[line.KeyEnd:line.Value]
	return head + value + line.Text[line.ValueEnd:], guess
}

func plainRune(char rune) rune {
	switch {
	case isOddSpace(char):
		return ' '
	case isInvisible(char):
		return -1
	}
	return char
}

func plainSpaces(indent string) string {
	return strings.Map(plainRune, strings.ReplaceAll(indent, "\u3000", "  ")) // it is two cells wide
}

// mendLead mends the dash, the colon and the space after each, where a line starts with them.
func mendLead(body string) string {
	char, size := utf8.DecodeRuneInString(body)
	next, nextSize := utf8.DecodeRuneInString(body[size:])
	if (char == '-' || isOddDash(char)) && (next == ' ' || isOddSpace(next)) {
		return "- " + mendLead(body[size+nextSize:])
	}
	if char == '＃' {
		return "#" + body[size:]
	}
	end := strings.IndexFunc(body, func(c rune) bool { return !isKeyRune(c) && !isInvisible(c) })
	if end <= 0 {
		return body
	}
	rest, wide := strings.CutPrefix(body[end:], "：")
	if !wide {
		rest = strings.TrimPrefix(body[end:], ":")
		if len(rest) == len(body[end:]) {
			return body
		}
	}
	value := strings.TrimLeftFunc(rest, looksBlank)
	gap := strings.Map(plainRune, rest[:len(rest)-len(value)])
	if gap == "" && wide && value != "" {
		gap = " "
	}
	return body[:end] + ":" + gap + value
}

func mendValueCharacters(line outline.Line) (value string, guess bool) {
	value = line.ValueText()
	trimmed := strings.TrimFunc(value, looksBlank)
	first, size := utf8.DecodeRuneInString(trimmed)
	second, _ := utf8.DecodeRuneInString(trimmed[size:])
	isBareItem := line.Dashes > 0 && !line.HasKey
	switch {
	case (first == '［' || first == '｛') && second > unicode.MaxASCII && unicode.IsLetter(second):
		return trimmed, false // these are the brackets of the text's own script
	case first == '[' || first == '{' || first == '［' || first == '｛':
		return mendFlowCharacters(trimmed), false
	case first == '"' || first == '\'':
		_, closed := outline.QuoteEnd(trimmed, 0)
		if closed {
			return trimmed, false
		}
		return straighten(trimmed), false
	case isBareItem && isOddDash(first) && first != '•' && isKeyRune(second):
		return "--" + strings.TrimPrefix(trimmed[size:], "-"), true // a flag, whose two dashes a word processor joined
	}
	before, after, found := strings.Cut(trimmed, "\u00a0#")
	if found {
		trimmed = before + " #" + after
	}
	word := strings.Map(plainRune, trimmed)
	if !strings.ContainsFunc(word, func(c rune) bool { return c > unicode.MaxASCII || c == ' ' }) {
		trimmed = word // no invisible character belongs within an ASCII word
	}
	return straighten(trimmed), false
}

// straighten turns the quotes around a whole scalar into plain ones.
func straighten(text string) string {
	first, firstSize := utf8.DecodeRuneInString(text)
	last, lastSize := utf8.DecodeLastRuneInString(text)
	for quote, curly := range map[string]string{`"`: curlyDouble, "'": curlySingle} {
		isEnclosed := strings.ContainsRune(quote+curly, first) && strings.ContainsRune(quote+curly, last)
		if isEnclosed && len(text) >= firstSize+lastSize {
			inner := text[firstSize : len(text)-lastSize]
			if !strings.ContainsAny(inner, quote+curly) {
				return quote + inner + quote
			}
		}
	}
	return text
}

// mendFlowCharacters mends what stands between the quoted scalars of a flow collection.
func mendFlowCharacters(text string) string {
	var out strings.Builder
	atToken := true
	for at := 0; at < len(text); {
		char, size := utf8.DecodeRuneInString(text[at:])
		if char == '#' && at > 0 && text[at-1] == ' ' {
			return out.String() + text[at:]
		}
		if atToken && strings.ContainsRune(`"'`+curlyDouble+curlySingle, char) {
			size = quotedLength(text[at:])
			out.WriteString(straighten(text[at : at+size]))
			at, atToken = at+size, false
			continue
		}
		if strings.ContainsRune(fullWidth, char) && char != '＃' {
			char -= '！' - '!'
		}
		char = plainRune(char)
		if char >= 0 {
			if char == utf8.RuneError {
				out.WriteString(text[at : at+size])
			} else {
				out.WriteRune(char)
			}
			atToken = strings.ContainsRune("[{,:", char) || atToken && char == ' '
		}
		at += size
	}
	return out.String()
}

// quotedLength measures a scalar whose quotes may be curly: it ends at a quote that a separator follows.
func quotedLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	separates := func(rest string) bool {
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
		return next == utf8.RuneError || strings.ContainsRune(",]}:#，］｝", next)
	}
	if first < utf8.RuneSelf {
		end, closed := outline.QuoteEnd(text, 0)
		if closed && separates(text[end:]) {
			return end
		}
	}
	for at, char := range text[size:] {
		end := size + at + utf8.RuneLen(char)
		if strings.ContainsRune(`"'`+curlyDouble+curlySingle, char) && separates(text[end:]) {
			return end
		}
	}
	return len(text)
}

func describeCharacter(old, mended string) string {
	char := firstReplaced(old, mended)
	name, meant := "a full-width sign", "its ASCII form"
	switch {
	case char == 0xa0:
		name, meant = "a no-break space", "a plain space"
	case isOddSpace(char):
		name, meant = "a typographic space", "a plain space"
	case isInvisible(char):
		return fmt.Sprintf("an invisible character (%U) is read as text", char)
	case isOddDash(char):
		name, meant = "a typographic dash", "`-`"
	case strings.ContainsRune(curlyDouble+curlySingle, char):
		name, meant = "a curly quote", "a straight one"
	}
	return fmt.Sprintf("%s (%U) stands where YAML needs %s", name, char, meant)
}

// firstReplaced returns the first pasted character of which a mended line has fewer.
func firstReplaced(old, mended string) rune {
	lost := map[rune]int{}
	for _, char := range old {
		lost[char]++
	}
	for _, char := range mended {
		lost[char]--
	}
	for _, char := range old {
		if isPasted(char) && lost[char] > 0 {
			return char
		}
	}
	return ' '
}
