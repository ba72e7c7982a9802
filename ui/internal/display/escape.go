// Package display makes text from a file safe to show: it draws control characters, and hides secrets.
package display

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/model"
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

// Wrap breaks text at spaces into lines of at most a width. A longer word is cut.
func Wrap(text string, width int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := &lines[len(lines)-1]; *last != "" && ansi.StringWidth(*last+" "+word) <= width {
			*last += " " + word
			continue
		} else if *last == "" {
			lines = lines[:len(lines)-1]
		}
		lines = append(lines, strings.Split(ansi.Hardwrap(word, max(width, 2), true), "\n")...)
	}
	return lines
}

// Count writes a number with its noun.
func Count(number int, noun string) string {
	switch {
	case number == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "x"):
		return fmt.Sprintf("%d %ses", number, noun)
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// Tally writes the counts of errors, warnings and notes that are not zero.
func Tally(errors, warnings, notes int) string {
	var parts []string
	for i, count := range []int{errors, warnings, notes} {
		if count > 0 {
			parts = append(parts, Count(count, []string{"error", "warning", "note"}[i]))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no problems")
}

// ShellWord quotes a path for a command that is shown to be copied.
func ShellWord(path string) string {
	if strings.HasPrefix(path, "-") && path != "-" {
		path = "./" + path
	}
	if strings.ContainsFunc(path, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_./@+:", c)
	}) {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return Escape(path)
}

// Consequence says what a finding does to its consumer, in that consumer's own words where it has any.
func Consequence(f model.Finding) string {
	who := cmp.Or(f.Affects.String(), "a YAML parser")
	if len(f.Affects.Releases()) == len(f.Affects.Consumer.Releases()) && f.Affects.Consumer != "" {
		who = string(f.Affects.Consumer)
	}
	switch {
	case f.Says != "" && f.Refused:
		return who + " refuses it: " + f.Says
	case f.Pattern != "" && f.Refused:
		return who + " refuses it"
	case f.Refused:
		return who + " refuses it, or loses part of it"
	case f.Affects.Consumer == "":
		return ""
	}
	return who + " accepts it"
}

// Safety names a fix's class.
func Safety(fix *model.Fix) string {
	if fix.Safe {
		return "safe"
	}
	return "review"
}

// Identity names a document: its kind, namespace and name.
func Identity(document model.Document) string {
	name := strings.TrimPrefix(document.Namespace+"/"+document.Name, "/")
	return strings.TrimSpace(cmp.Or(document.Kind, "(no kind)") + " " + strings.TrimSuffix(name, "/"))
}
