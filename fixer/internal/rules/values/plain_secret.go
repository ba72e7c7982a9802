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
	Explanation: "The server accepts `postgres` or `changeme`, and stores the six bytes of noise that they decode to. " +
		"The fix moves the word to `stringData`.",
	Effects: []rule.Effect{rule.Tolerates(model.Kubectl)},
	Example: rule.Example{For: "kubectl", Bad: sample.Secret + "data:\n  user: postgres\n", Was: "\ndata", Becomes: "\nstringData"},
	Checks:  []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findPlainSecret}},
}

func findPlainSecret(d *rule.Document, _ *tree.Node) {
	mover := secretMover{d: d}
	for _, secret := range d.Typed("Secret") {
		for _, n := range secret.Own("data").Entries() {
			if n.Kind == tree.Scalar && n.IsString() && isPlainWord(n.Value) && !d.Claimed(n) {
				d.Report(rule.Problem{Span: d.Place(n), Message: "the value of " + rule.Show(n.Name()) + " looks like a plain word, and decodes to noise", Fixes: mover.toStringData(n)})
			}
		}
	}
}

// isPlainWord reports whether valid base64 is a word with perhaps a capital and some digits, and decodes to no text.
func isPlainWord(text string) bool {
	raw, err := base64.StdEncoding.DecodeString(text)
	word := strings.TrimRight(text, "0123456789")
	return err == nil && len(word) >= 4 && len(text) <= 24 && !isText(raw) && unicode.IsLetter(rune(word[0])) &&
		!strings.ContainsFunc(word[1:], func(c rune) bool { return c < 'a' || c > 'z' })
}
