// Package display makes text from a file safe to show: it draws control characters, and hides secrets.
package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape writes as visible text whatever a terminal would act on or leave unseen:
// control characters, invalid UTF-8, and bidirectional, zero-width and odd space characters.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' }) {
		return text
	}
	var out strings.Builder
	for at := 0; at < len(text); {
		escaped, size := EscapeFirst(text[at:])
		out.WriteString(escaped)
		at += size
	}
	return out.String()
}

// EscapeFirst is Escape for the first character, and also returns its length.
func EscapeFirst(text string) (escaped string, size int) {
	char, size := utf8.DecodeRuneInString(text)
	switch {
	case char == '\t':
		return `\t`, size
	case char == utf8.RuneError && size == 1, char < ' ', char == 0x7f:
		return fmt.Sprintf(`\x%02x`, text[0]), size
	case char < utf8.RuneSelf || unicode.IsPrint(char) && !unicode.Is(unicode.Variation_Selector, char):
		return text[:size], size
	}
	return strings.Trim(strconv.QuoteRuneToASCII(char), "'"), size
}

// ASCII escapes every other character too, for a terminal that cannot draw them.
func ASCII(text string) string {
	var out strings.Builder
	for _, char := range text {
		switch {
		case char < utf8.RuneSelf:
			out.WriteRune(char)
		case char == '…':
			out.WriteString("...")
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		}
	}
	return out.String()
}
