package mend

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/gotmpl"
	"github.com/yamend/yamend/fixer/internal/render/chart"
)

// This file keeps a chart's values out of the message of a failure.
//
// Any value may be a secret, and a template may cut or encode it before it writes it into a message. So nothing is
// searched for. A word is shown only if the chart's author has written it as code or as a name.

// Vocabulary holds the words that a message may show.
type Vocabulary map[string]bool

// wordsAfterValue are those of Go's own messages that may follow a quoted name or value.
const wordsAfterValue = "not defined invalid syntax out of range in operand command map string interface"

// Vocabulary collects the words of the templates, and of the names of the charts and of their values.
func (c Case) Vocabulary() Vocabulary {
	v := Vocabulary{}
	v.addText(chart.ReleaseName)
	v.addText(wordsAfterValue)
	for _, each := range c.Chart.All() {
		v.addText(each.Metadata.Name)
		for _, template := range each.Templates {
			v.addText(template.Text)
		}
	}
	v.addValue(c.Chart.ValuesWith(c.givenValues()))
	return v
}

// escapedSpaces keeps the letter of an escape from joining the word after it.
var escapedSpaces = strings.NewReplacer(`\n`, " ", `\t`, " ")

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) })
}

func (v Vocabulary) addText(text string) {
	for _, word := range wordsOf(escapedSpaces.Replace(text)) {
		v[word] = true
	}
}

// addValue takes the keys within a value, and the actions of a text that is meant for `tpl`.
func (v Vocabulary) addValue(value any) {
	switch value := value.(type) {
	case string:
		for _, action := range gotmpl.Actions(value) {
			v.addText(gotmpl.BlankStrings(action.Body))
		}
	case []any:
		for _, item := range value {
			v.addValue(item)
		}
	case map[string]any:
		for key, each := range value {
			v.addText(key)
			v.addValue(each)
		}
	}
}

// beforeValue matches where one of Go's own messages may go on with a value.
var beforeValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("[\"`]|iterate over |improper constraint: |non-comparable types? ")
})

// Reason says why a template has failed, with "…" in place of what may have come from a value.
func (v Vocabulary) Reason(failure *chart.Failure) string {
	if demand := failure.Demand(); demand != nil {
		return v.censor(demand.Message)
	}
	reason := failure.Reason()
	_, isUndefined := UndefinedHelper(reason)
	lead := beforeValue().FindStringIndex(reason)
	if lead == nil || isUndefined {
		return reason
	}
	return reason[:lead[1]] + v.censor(reason[lead[1]:])
}

// censor puts a text on one line, and leaves out all between two spaces where that has an unknown word.
func (v Vocabulary) censor(text string) string {
	isUnknown := func(word string) bool { return !v[word] }
	fields := strings.Fields(text)
	for i, field := range fields {
		if slices.ContainsFunc(wordsOf(field), isUnknown) {
			inner := strings.Trim(field, "\"'`()[],.:;")
			fields[i] = strings.Replace(field, inner, "…", 1)
		}
	}
	return strings.Join(fields, " ")
}
