package fields

import (
	"fmt"
	"strings"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// WrongType finds a value that cannot be decoded as its field's type.
var WrongType = &rule.Rule{
	Name:    "wrong-type",
	Summary: "A value has another type than its field.",
	Explanation: "kubectl and kubeadm read YAML 1.1 and convert nothing: `yes`, `on`, `012` and `1.10` are not strings, and `\"80\"` is no integer. " +
		"They stop at the first such fault and name no line. Adding or removing quotes keeps the text exactly as " +
		"it was typed, and is safe where the field takes that text. Brackets around one clean word are safe too.",
	Effects:       decoders("cannot unmarshal … into Go struct field … of type", "cannot unmarshal … into Go value", "expected string, got", "must be of type"),
	Example:       rule.Example{For: "kubectl", Bad: sample.ConfigMap + "data:\n  version: 1.10\n", Was: "1.10", Becomes: "\"1.10\""},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Types, Run: findWrongType}},
	SelfContained: true,
}

func findWrongType(d *rule.Shape) {
	for _, n := range d.Nodes {
		if n.Type == nil || n.IsMerge() || n.Parent == nil {
			continue
		}
		if n.Type.Shape == schema.Bytes && n.Kind == tree.Scalar {
			continue // quotes would not make it base64, so `invalid-base64` reports it
		}
		if !n.Fits(n.Type) && !d.Claimed(n) && !keptAsText(d, n) && (n.Target == nil || n.Target.Fits(n.Target.Type)) {
			reportType(d, n)
		} else if n.Type.Shape == schema.Int32 {
			if number, _ := n.Int(); number != int64(int32(number)) {
				d.Report(rule.Problem{Span: d.Place(n), Message: subject(n) + " is too large for a 32-bit integer", Askable: true})
			}
		}
	}
}

// keptAsText reports whether kustomize makes a string of a scalar on its way to the cluster.
func keptAsText(d *rule.Shape, n *tree.Node) bool {
	if d.Target.Consumer != model.Kustomize || d.Reader() != model.Kubectl || n.Kind != tree.Scalar || !n.Type.Shape.IsText() {
		return false
	}
	return n.IsOldBool() || n.Parent.Name() == "annotations" && n.Parent.Parent.Parent == d.Root
}

func reportType(d *rule.Shape, n *tree.Node) {
	problem := rule.Problem{Span: d.Place(n), Message: fmt.Sprintf("%s must be %s, but is %s", subject(n), n.Type.Shape, found(n))}
	shape := n.Type.Shape
	switch {
	case n.Kind == tree.Alias:
		problem.Help = "the value comes from the anchor " + rule.Show("&"+n.Value)
	case n.Kind != tree.Scalar || !shape.IsScalar():
		if n.Key != nil {
			problem.Span = d.Head(n)
		}
		problem.Fixes = reshape(d, n)
	case shape.IsText() || shape == schema.IntOrString && n.Class == tree.Bool:
		problem.Message = fmt.Sprintf("%s must be %s, but is read as %s without quotes", subject(n), shape, found(n))
		problem.Askable = true
		problem.Fixes = addQuotes(d, n)
	default:
		problem.Askable = true
		bare := strings.TrimSpace(n.Value)
		unquoted := tree.Node{Value: bare, Class: tree.Classify(bare)}
		word := strings.ToLower(n.Value)
		if n.Style != tree.Plain && unquoted.Class != tree.Null && unquoted.Fits(n.Type) {
			problem.Message = fmt.Sprintf("%s must be %s, but its quotes make it a string", subject(n), shape)
			problem.Fixes = removeQuotes(d, n, bare)
		} else if shape == schema.Bool && tree.Classify(word) == tree.Bool {
			problem.Fixes = rule.Safe("write "+rule.Show(tree.Reading(word)), d.SetRaw(n, tree.Reading(word)))
		}
	}
	d.Claim(n)
	d.Report(problem)
}

func addQuotes(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if n.Tag != "" {
		return nil
	}
	if n.In("ServiceBackendPort") && n.Class == tree.Int && n.Parent.Own("number") == nil {
		return rule.Review("write `number`", d.Rename(n, "number")) // no port's name is a number
	}
	return rule.Offer(onlyLacksQuotes(n), "put it in quotes", d.SetRaw(n, `"`+d.Raw(n)+`"`))
}

func removeQuotes(d *rule.Shape, n *tree.Node, bare string) []*rule.Fix {
	class, reading := tree.Classify(bare), tree.Reading(bare)
	// Without its quotes 010 is eight, which only a file mode is likely to mean.
	octal := class == tree.Int && reading != bare && !strings.HasSuffix(strings.ToLower(n.Name()), "mode")
	// Not every consumer reads `yes` as a boolean, and Terraform has no octal numbers.
	byTerraform := d.Target.Consumer == model.Terraform || d.Target.Consumer == model.TerraformSplit
	if !strings.EqualFold(bare, reading) && (class == tree.Bool || byTerraform) {
		return rule.Offer(!octal, "write "+rule.Show(reading), d.SetRaw(n, reading))
	}
	return rule.Offer(!octal, "remove the quotes", d.SetRaw(n, bare))
}
