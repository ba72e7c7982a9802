package values

import (
	"bytes"
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

var notText = rule.Rejects(model.Kubectl, "cannot unmarshal … into Go struct field … of type")

// InvalidBase64 finds plain text where the server wants base64.
var InvalidBase64 = &rule.Rule{
	Name:    "invalid-base64",
	Summary: "A Secret's `data`, or another binary field, is not base64.",
	Explanation: "The server says at which byte, but not of which value. " +
		"The fix offers to move plain text to `stringData`, " +
		"which the server encodes itself, or to restore lost padding. " +
		"A number or a boolean is plain text too: in quotes it would be decoded to noise.",
	Effects: []rule.Effect{
		rule.Rejects(model.Kubectl, "illegal base64 data at input byte"),
		rule.Rejects(model.Client, "illegal base64 data at input byte"),
		rule.Rejects(model.Scheduler, "illegal base64 data at input byte"),
		notText,
	},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.Secret + `data:
  password: open-sesame
`,
		Was:     "\ndata",
		Becomes: "\nstringData",
	},
	Checks: []rule.Check{
		rule.ValueCheck{Of: rule.Fields("data"), Visit: checkSecretEncoding},
		rule.ValueCheck{Of: rule.Shaped(schema.Bytes), Visit: checkOtherEncoding},
	},
	SelfContained: true,
}

// checkSecretEncoding reads the values of a Secret together, since they share one fix.
func checkSecretEncoding(d *rule.Document, data *tree.Node) {
	if !data.In("Secret") {
		return
	}
	var move []*rule.Fix
	for n := range d.Children(data) {
		if !isBadlyEncoded(n) {
			continue
		}
		if move == nil {
			move = moveToStringData(d, n)
		}
		problem := encodingProblem(d, n)
		problem.Fixes = append(problem.Fixes, move...)
		d.Report(problem)
	}
}

func checkOtherEncoding(d *rule.Document, n *tree.Node) {
	if isBadlyEncoded(n) && !n.Parent.In("Secret") {
		d.Report(encodingProblem(d, n))
	}
}

func isBadlyEncoded(n *tree.Node) bool {
	if !n.Type.Is(schema.Bytes) || n.Kind != tree.Scalar || n.IsNull() {
		return false
	}
	return !n.IsString() || !isBase64(n.Value)
}

func encodingProblem(d *rule.Document, n *tree.Node) rule.Problem {
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: "the value of " + rule.Show(n.Label()) + " is not base64",
		Help:    "encode it with `base64 -w0`",
	}
	if !n.IsString() {
		problem.Message = "the value of " + rule.Show(n.Label()) + " is " + n.Class.String() + ", not base64"
		problem.Effects = []rule.Effect{rule.Rejects(d.Reader(), notText.Says...)}
		return problem
	}
	padded := repadded(n.Value)
	if padded != "" {
		problem.Fixes = rule.Review("restore the padding and remove any spaces", d.SetString(n, padded))
	}
	return problem
}

func isBase64(text string) bool {
	_, err := base64.StdEncoding.DecodeString(text)
	return err == nil
}

// repadded returns base64 that only lost its padding or was folded, or "".
func repadded(text string) string {
	// Fewer bytes than this are too often text by chance.
	const fewestBytes = 3
	unpadded := strings.TrimRight(strings.ReplaceAll(text, " ", ""), "=\n")
	raw, err := base64.RawStdEncoding.DecodeString(unpadded)
	if err != nil || len(raw) < fewestBytes || !isText(raw) {
		return ""
	}
	return base64.StdEncoding.EncodeToString(raw)
}

func isText(raw []byte) bool {
	isNoise := func(c rune) bool { return !unicode.IsPrint(c) && !unicode.IsSpace(c) }
	return utf8.Valid(raw) && !bytes.ContainsFunc(raw, isNoise)
}

// moveToStringData makes one fix that moves a value of a Secret's `data`, and every other plain value there.
func moveToStringData(d *rule.Document, value *tree.Node) []*rule.Fix {
	const title = "move the plain text to `stringData`"
	data := value.Parent
	var plain []*tree.Node
	var moved []tree.Draft
	var quotes []tree.Change
	for _, entry := range data.Children {
		needsQuotes := entry.Kind == tree.Scalar && entry.Class >= tree.Bool
		if needsQuotes {
			quotes = append(quotes, d.SetRaw(entry, `"`+entry.Value+`"`))
		}
		if entry == value || needsQuotes || isPlainText(entry.Value) {
			plain = append(plain, entry)
			moved = append(moved, d.Move(d.RawKey(entry), entry).AsString())
		}
	}
	hasStringData := data.Parent.Own("stringData") != nil
	if !hasStringData && len(plain) == len(data.Children) {
		return rule.Review(title, tree.Join(d.Rename(data, "stringData"), tree.Join(quotes...)))
	}
	removal := d.RemoveAllMoved(plain, moved)
	if hasStringData {
		return rule.Review(title, tree.Join(removal, d.Put(data.Parent, []string{"stringData"}, moved...)))
	}
	return rule.Review(title, tree.Join(removal, d.InsertBefore(data, tree.Nest("stringData", moved...))))
}

// isPlainText reports whether a value was never meant to be base64.
func isPlainText(text string) bool {
	if isBase64(text) {
		return isPlainWord(text)
	}
	return repadded(text) == ""
}
