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
	Explanation: "The server says at which byte, but not of which value. The fix offers to move plain text to `stringData`, " +
		"which the server encodes itself, or to restore lost padding. " +
		"A number or a boolean is plain text too: in quotes it would be decoded to noise.",
	Effects:       []rule.Effect{rule.Rejects(model.Kubectl, "illegal base64 data at input byte"), notText},
	Example:       rule.Example{For: "kubectl", Bad: sample.Secret + "data:\n  password: open-sesame\n", Was: "\ndata", Becomes: "\nstringData"},
	Checks:        []rule.Check{rule.ValueCheck{Of: rule.Root(), Visit: findInvalidBase64}},
	SelfContained: true,
}

func findInvalidBase64(d *rule.Document, _ *tree.Node) {
	mover := secretMover{d: d}
	for _, n := range d.Nodes {
		if !n.Type.Is(schema.Bytes) || n.Kind != tree.Scalar || n.IsNull() || d.Claimed(n) {
			continue
		}
		if n.IsString() && isBase64(n.Value) {
			continue
		}
		problem := rule.Problem{Span: d.Place(n), Message: "the value of " + rule.Show(n.Label()) + " is not base64", Help: "encode it with `base64 -w0`"}
		padded := repadded(n.Value)
		if !n.IsString() {
			problem.Message = "the value of " + rule.Show(n.Label()) + " is " + n.Class.String() + ", not base64"
			problem.Effects = []rule.Effect{notText}
		} else if padded != "" {
			problem.Fixes = rule.Review("restore the padding and remove any spaces", d.SetString(n, padded))
		}
		problem.Fixes = append(problem.Fixes, mover.toStringData(n)...)
		d.Report(problem)
	}
}

func isBase64(text string) bool {
	_, err := base64.StdEncoding.DecodeString(text)
	return err == nil
}

func isText(raw []byte) bool {
	return utf8.Valid(raw) && !bytes.ContainsFunc(raw, func(c rune) bool { return !unicode.IsPrint(c) && !unicode.IsSpace(c) })
}

// repadded returns base64 that only lost its padding or was folded, or "".
func repadded(text string) string {
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.ReplaceAll(text, " ", ""), "=\n"))
	if err != nil || len(raw) < 3 || !isText(raw) {
		return ""
	}
	return base64.StdEncoding.EncodeToString(raw)
}

// secretMover makes one fix for all the plain values of a Secret.
type secretMover struct {
	d     *rule.Document
	fixes map[*tree.Node][]*rule.Fix
}

func (m *secretMover) toStringData(n *tree.Node) []*rule.Fix {
	d, data := m.d, n.Parent
	if !data.In("Secret") {
		return nil
	}
	if fixes, made := m.fixes[data]; made {
		return fixes
	}
	var plain []*tree.Node
	var moved []tree.Draft
	var quotes []tree.Change
	for _, entry := range data.Children {
		unquoted := entry.Kind == tree.Scalar && entry.Class >= tree.Bool
		if unquoted {
			quotes = append(quotes, d.SetRaw(entry, `"`+entry.Value+`"`))
		}
		if unquoted || !isBase64(entry.Value) && repadded(entry.Value) == "" || isPlainWord(entry.Value) || entry == n {
			plain = append(plain, entry)
			moved = append(moved, d.Move(d.RawKey(entry), entry).AsString())
		}
	}
	change := tree.Join(d.RemoveAllMoved(plain, moved), d.Put(data.Parent, []string{"stringData"}, moved...))
	switch whole, absent := len(plain) == len(data.Children), data.Parent.Own("stringData") == nil; {
	case whole && absent:
		change = tree.Join(d.Rename(data, "stringData"), tree.Join(quotes...))
	case absent:
		change = tree.Join(d.RemoveAllMoved(plain, moved), d.InsertBefore(data, tree.Nest("stringData", moved...)))
	}
	m.fixes = map[*tree.Node][]*rule.Fix{data: rule.Review("move the plain text to `stringData`", change)}
	return m.fixes[data]
}
