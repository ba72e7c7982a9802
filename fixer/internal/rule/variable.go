package rule

import (
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/envsubst"
	"github.com/yamend/yamend/fixer/internal/tree"

	"github.com/yamend/yamend/model"
)

// AwaitedValues is what a check leaves out where a value is yet to be filled in.
const AwaitedValues = "values that hold a variable"

// HasVariable reports whether a text holds `${NAME}`, `$(NAME)`, `$NAME` or a template's action.
func HasVariable(text string) bool {
	if strings.Contains(text, "{{") {
		return true
	}
	_, rest, _ := strings.Cut(text, "$")
	if rest == "" {
		return false
	}
	isCapital := rest[0] >= 'A' && rest[0] <= 'Z'
	return isCapital || rest[0] == '{' || rest[0] == '('
}

// RestsOnVariable reports whether a problem with a value may be gone once the document's variables are filled in:
// whether it lies in a key or a scalar that holds one, or quotes one. It then records what was left out.
func (d *Document) RestsOnVariable(problem Problem) bool {
	if !d.AwaitsValues() || !d.hasVariables {
		return false
	}
	rests := strings.Contains(problem.Message, "${") || envsubst.Holds(d.scalarAround(problem.Span))
	if rests {
		d.LeaveOut(AwaitedValues)
	}
	return rests
}

// scalarAround returns the text of the key or scalar that holds a span, or "".
func (d *Document) scalarAround(span model.Span) string {
	n := d.LastBegunBy(span.Start)
	if n != nil && span.End <= n.Start {
		return n.Name()
	}
	return n.Text()
}

// Awaits reports whether any of some keys or values is yet to be filled in, for a rule that would compare them with
// others. It then records what was left out.
func (d *Document) Awaits(texts ...string) bool {
	awaits := d.AwaitsValues() && slices.ContainsFunc(texts, envsubst.Holds)
	if awaits {
		d.LeaveOut(AwaitedValues)
	}
	return awaits
}

// isShapedByVariables reports whether nothing can be said of a document until its variables are filled in.
// That is so where one stands in its header or in a field's name, or is all that keeps it from being read, as in
// `[${A}]` or on a line of its own. Kustomize reads a file before Flux fills it in, so there that last is a fault.
func (d *Document) isShapedByVariables() bool {
	if !d.hasVariables || !d.AwaitsValues() {
		return false
	}
	if d.Broken != nil || d.Root.Is(tree.Scalar) {
		filled, err := tree.Parse(withStandIns(d.Text))
		isReadable := err == nil && (filled.Root.IsNull() || !filled.Root.Is(tree.Scalar))
		return isReadable && !d.Substituted && d.Target.Consumer != model.Kustomize
	}
	return d.Manifest && slices.ContainsFunc(d.Nodes, func(n *tree.Node) bool {
		if n.Key == nil {
			return false
		}
		isHeader := n.Parent == d.Root && (n.Name() == "kind" || n.Name() == "apiVersion")
		isField := n.Parent == d.Root || n.Parent.Type.Closed()
		return isHeader && envsubst.Holds(n.Text()) || isField && envsubst.Holds(n.Name())
	})
}

// withStandIns puts a word for each variable of a text, and nothing for one that may stand for whole lines.
func withStandIns(text string) string {
	var filled strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(envsubst.Replace(line, "")) != "" {
			filled.WriteString(envsubst.Replace(line, "x"))
		}
	}
	return filled.String()
}
