package display

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/yamend/yamend/model"
)

// This file holds the words that the app and the reports have in common.

// Wrap breaks text at spaces into lines of at most a width. A longer word is cut.
func Wrap(text string, width int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		joined := lines[last] + " " + word
		if lines[last] == "" {
			lines = lines[:last]
		} else if ansi.StringWidth(joined) <= width {
			lines[last] = joined
			continue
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
	needsQuotes := func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("-_./@+:", char)
	}
	if strings.ContainsFunc(path, needsQuotes) {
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
