package display

import (
	"strings"

	"github.com/yamend/yamend/fixer"
)

// TypeOf names a field's type, and says so if it is required.
func TypeOf(field fixer.Field) string {
	if field.Required {
		return strings.TrimPrefix(field.Type+", required", ", ")
	}
	return field.Type
}

// Facts lists what is allowed in a field and which releases have it, one fact to a line.
func Facts(field fixer.Field) []string {
	var facts []string
	if field.Flag != "" {
		facts = append(facts, "flag: "+field.Flag)
	}
	if len(field.Values) > 0 {
		facts = append(facts, "values: "+strings.Join(field.Values, ", "))
	}
	for _, demand := range field.Demands {
		facts = append(facts, "demands: "+demand)
	}
	if field.Releases != "" {
		facts = append(facts, "releases: "+field.Releases)
	}
	return facts
}

// Paragraphs cuts a description at its blank lines and before each item of a list, and joins its other lines.
func Paragraphs(description string) []string {
	var paragraphs []string
	isOpen := false
	for line := range strings.Lines(description) {
		text := strings.Join(strings.Fields(line), " ")
		isItem := strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ")
		switch {
		case text == "":
		case isOpen && !isItem:
			paragraphs[len(paragraphs)-1] += " " + text
		default:
			paragraphs = append(paragraphs, text)
		}
		isOpen = text != ""
	}
	return paragraphs
}

// FirstSentence returns the start of a description, on one line.
func FirstSentence(description string) string {
	paragraphs := Paragraphs(description)
	if paragraphs == nil {
		return ""
	}
	text := paragraphs[0]
	for at := range len(text) - 2 {
		// A capital tells the end of a sentence from that of an abbreviation.
		isEnd := text[at:at+2] == ". " && text[at+2] >= 'A' && text[at+2] <= 'Z'
		if isEnd && !strings.HasSuffix(text[:at], "e.g") && !strings.HasSuffix(text[:at], "i.e") {
			return text[:at+1]
		}
	}
	return text
}
