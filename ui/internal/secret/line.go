package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/model"
)

// line is a line of a file, read loosely. A parser's view would not do: a slip can turn
// a secret into a key, a comment or the text of another entry, and it must stay hidden there.
type line struct {
	// text has blanks in place of what a paste has added, so that its offsets are still the file's.
	text string
	// offset is where the line starts in the file.
	offset int
	// start is where the text starts after any indentation, dashes, braces and comment signs.
	start int
	// key is empty where the line has none. Then value equals start.
	key   string
	value int
	// glued is true where no space follows the key's colon, so that the key may be only a part of a value.
	glued bool
	// mistyped is true where the key has a character that no key has.
	mistyped        bool
	dashed, comment bool
}

func readLine(text string, offset int) line {
	l := line{text: strings.TrimRight(withoutPaste(text), " \t\r\n"), offset: offset}
	for l.start < len(l.text) && isLead(l.text, l.start) {
		l.dashed = l.dashed || l.text[l.start] == '-'
		l.comment = l.comment || l.text[l.start] == '#'
		l.start++
	}
	l.value = l.start
	name := strings.TrimLeft(l.text[l.start:], `"'`)
	key := name[:len(name)-len(strings.TrimLeftFunc(name, isKeyCharacter))]
	rest := strings.TrimLeft(name[len(key):], `"' `)
	value, hasColon := strings.CutPrefix(rest, ":")
	if hasColon && key != "" {
		l.key, l.value = key, len(l.text)-len(strings.TrimLeft(value, " \t"))
		l.glued = value != "" && l.value == len(l.text)-len(value) && l.text[l.start] != '"'
	} else {
		l.readMistypedKey()
	}
	return l
}

// readMistypedKey finds a key that has one stray character, as in `string[Data:`.
func (l *line) readMistypedKey() {
	key, value, hasColon := strings.Cut(l.text[l.start:], ":")
	stray := strings.IndexFunc(key, func(c rune) bool { return !isKeyCharacter(c) })
	isOneWord := stray >= 0 && strings.TrimFunc(key[stray+1:], isKeyCharacter) == ""
	if !hasColon || !isOneWord || value != "" && value[0] != ' ' {
		return
	}
	l.key, l.value, l.mistyped = key, len(l.text)-len(strings.TrimLeft(value, " ")), true
}

func isLead(text string, at int) bool {
	isDash := text[at] == '-' && (at+1 == len(text) || text[at+1] == ' ')
	return isDash || strings.IndexByte(" \t#{", text[at]) >= 0
}

func isKeyCharacter(c rune) bool {
	return isWordCharacter(c) || c == '-' || c == '_' || c == '.' || c == '/'
}

func isWordCharacter(c rune) bool {
	if c < utf8.RuneSelf {
		return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
	}
	return unicode.IsLetter(c) || unicode.IsDigit(c)
}

// withoutPaste blanks out colour codes, odd spaces, a line number and the sign of a diff or a quotation.
func withoutPaste(text string) string {
	if !isPlainASCII(text) {
		text = pasted().ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) })
		text = strings.ReplaceAll(text, "：", ":  ")
	}
	body := strings.TrimLeft(text, " ")
	rest := strings.TrimLeftFunc(body, unicode.IsDigit)
	numbered := len(rest) < len(body) && strings.IndexAny(rest, " \t|") == 0
	if numbered && strings.Contains(rest, ":") {
		return strings.Repeat(" ", len(text)-len(rest)+1) + rest[1:]
	}
	if strings.HasPrefix(text, "+ ") || strings.HasPrefix(text, "> ") {
		return " " + text[1:]
	}
	return text
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || text[i] == '\x1b' {
			return false
		}
	}
	return true
}

var pasted = pattern(`\x1b\[[0-9;]*[mK]|\x{a0}|\x{feff}`)

// isEmpty reports whether the line holds only punctuation of YAML or JSON.
func (l line) isEmpty() bool {
	hasText := l.start < len(l.text) && isWordCharacter(rune(l.text[l.start]))
	return !hasText && strings.Trim(l.text[l.start:], "{}[], ") == "" || l.text == "---" || l.text == "..."
}

// isAction reports whether the line starts with a template's action that quotes nothing, such as `{{- end }}`.
func (l line) isAction() bool {
	return strings.HasPrefix(strings.TrimLeft(l.text, " \t"), "{{") && strings.HasSuffix(l.text, "}}") &&
		!strings.ContainsAny(l.text, "\"'`:")
}

// word returns the first word of the value, without quotes.
func (l line) word() string {
	value := strings.TrimLeft(l.text[l.value:], `"'`)
	return value[:len(value)-len(strings.TrimLeftFunc(value, isKeyCharacter))]
}

// name returns the key or, where the colon may have been lost, the first word.
func (l line) name() string {
	if l.key != "" {
		return l.key
	}
	return l.word()
}

// afterName returns where the text after the name starts.
func (l line) afterName() int {
	if l.key != "" {
		return l.value
	}
	return l.afterWord()
}

// afterWord returns where the text after the value's first word starts.
func (l line) afterWord() int {
	rest := strings.TrimLeft(l.text[l.value:], `"'`)[len(l.word()):]
	return len(l.text) - len(strings.TrimLeft(rest, `"', `))
}

// opensBlock reports whether the value is only the header of a block scalar.
func (l line) opensBlock() bool {
	value := l.text[l.value:]
	return strings.IndexAny(value, "|>") == 0 && len(value) <= len("|2-") && strings.Trim(value[1:], "+-123456789") == ""
}

// hasValue reports whether more than a block's header or a bracket follows the key.
func (l line) hasValue() bool {
	return !l.opensBlock() && strings.Trim(l.text[l.value:], "{}[], ") != ""
}

// from returns the span of the file from an offset of the line to its end.
func (l line) from(at int) model.Span { return l.span(at, len(l.text)) }

func (l line) span(start, end int) model.Span {
	return model.Span{Start: l.offset + start, End: l.offset + end}
}

// whole returns all of the line but its indentation and a first dash or comment sign.
func (l line) whole() model.Span {
	rest := strings.TrimLeft(l.text, " \t")
	if strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "# ") {
		rest = rest[len("- "):]
	}
	return l.from(len(l.text) - len(rest))
}

// near reports whether a word is a name, but for its case and one slip of the hand.
func near(word, name string) bool {
	if len(word) < len(name)-1 || len(word) > len(name)+1 {
		return false
	}
	same := func(a, b byte) bool { return unicode.ToLower(rune(a)) == unicode.ToLower(rune(b)) }
	for word != "" && name != "" && same(word[0], name[0]) {
		word, name = word[1:], name[1:]
	}
	for word != "" && name != "" && same(word[len(word)-1], name[len(name)-1]) {
		word, name = word[:len(word)-1], name[:len(name)-1]
	}
	swapped := len(word) == 2 && len(name) == 2 && same(word[0], name[1]) && same(word[1], name[0])
	return swapped || len(word) <= 1 && len(name) <= 1
}

func nearAny(word string, names ...string) bool {
	for _, name := range names {
		if near(word, name) {
			return true
		}
	}
	return false
}

// looksRandom reports whether a word mixes cases and digits more than a name does, as base64 and keys do.
func looksRandom(word string) bool {
	const fewestChanges, lettersPerChange = 4, 4
	changes, last := 0, 0
	for _, c := range word {
		class := 0
		switch {
		case unicode.IsLower(c):
			class = 1
		case unicode.IsUpper(c):
			class = 2
		case unicode.IsDigit(c):
			class = 3
		}
		startsWord := last == 0 || class == 0 || last == 2 && class == 1
		if class != last && !startsWord {
			changes++
		}
		last = class
	}
	return changes >= fewestChanges && changes*lettersPerChange >= len(word)
}
