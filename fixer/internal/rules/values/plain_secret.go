package values

import (
	"encoding/base64"
	"strings"
	"unicode"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// PlainSecret finds a word that only happens to be base64.
var PlainSecret = &rule.Rule{
	Name:    "secret-not-encoded",
	Summary: "A Secret's `data` holds a plain word that happens to be valid base64.",
	Explanation: "The server accepts `postgres` or `changeme`, " +
		"and stores the six bytes of noise that they decode to. " +
		"The fix moves the word to `stringData`.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl)},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Secret + `data:
  user: postgres
`,
		Was:     "\ndata",
		Becomes: "\nstringData",
	},
	Checks: []rule.Check{rule.ValueCheck{Of: rule.MapsOf("Secret"), Visit: findPlainWords}},
}

func findPlainWords(d *rule.Document, secret *tree.Node) {
	data := secret.Own("data")
	var move []*rule.Fix
	for n := range d.Entries(data) {
		if !isWrittenString(n) || !isPlainWord(n.Value) {
			continue
		}
		problem := rule.Problem{
			Span:    d.Place(n),
			Message: "the value of " + rule.Show(n.Name()) + " looks like a plain word, and decodes to noise",
		}
		// A value that an alias or a merge brings in cannot be moved from here.
		if n.Parent == data {
			if move == nil {
				move = moveToStringData(d, n)
			}
			problem.Fixes = move
		}
		d.Report(problem)
	}
}

// isPlainWord reports whether valid base64 is a word with perhaps a capital and some digits, and decodes to no text.
func isPlainWord(text string) bool {
	// Outside these lengths, such a text is as likely to be a real key.
	const fewestLetters, longest = 4, 24
	word := strings.TrimRight(text, "0123456789")
	if len(word) < fewestLetters || len(text) > longest {
		return false
	}
	isWord := unicode.IsLetter(rune(word[0])) && strings.Trim(word[1:], "abcdefghijklmnopqrstuvwxyz") == ""
	raw, err := base64.StdEncoding.DecodeString(text)
	return isWord && err == nil && !isText(raw)
}
