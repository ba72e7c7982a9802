package layout

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/model/outline"
)

// Header finds a document's apiVersion and kind without parsing it, whatever slips their lines have.
// It takes the first apiVersion, and the first kind that stands at its column or exists in that version.
func Header(text string) (apiVersion, kind string) {
	const mostKinds = 4
	type sighting struct {
		word   string
		column int
	}
	var kinds []sighting
	column := -1
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, " \t-{\"\u00a0\ufeff")
		version, isVersion := headerWord(body, "apiVersion")
		word, isKind := headerWord(body, "kind")
		if isVersion && column < 0 {
			apiVersion, column = version, len(line)-len(body)
		} else if isKind && len(kinds) < mostKinds {
			kinds = append(kinds, sighting{word, len(line) - len(body)})
		}
		if column >= 0 && (len(kinds) == mostKinds || len(kinds) > 0 && kinds[len(kinds)-1].column == column) {
			break
		}
	}
	for _, k := range kinds {
		if k.column == column || schema.Lookup(apiVersion, k.word) != nil {
			return apiVersion, k.word
		}
	}
	return apiVersion, append(kinds, sighting{})[0].word
}

func headerWord(line, key string) (string, bool) {
	if len(line) <= len(key) || !strings.EqualFold(line[:len(key)], key) {
		return "", false
	}
	rest := line[len(key):]
	value := strings.TrimLeft(rest, ":： \t\"'\u00a0")
	words := strings.Fields(value)
	if len(value) == len(rest) || len(words) == 0 {
		return "", false
	}
	return strings.TrimRight(outline.Unquote(words[0]), `"',`), true
}
