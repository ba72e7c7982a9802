package fields

import (
	"fmt"
	"math"
	"strings"

	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// WrongType finds a value that cannot be decoded as its field's type.
var WrongType = &rule.Rule{
	Name:    "wrong-type",
	Summary: "A value has another type than its field.",
	Explanation: "kubectl and kubeadm read YAML 1.1 and convert nothing: " +
		"`yes`, `on`, `012` and `1.10` are not strings, and `\"80\"` is no integer. " +
		"They stop at the first such fault and name no line. Adding or removing quotes keeps the text exactly as " +
		"it was typed, and is safe where the field takes that text. Brackets around one clean word are safe too.",
	Effects: decoders(
		"cannot unmarshal … into Go struct field … of type",
		"cannot unmarshal … into Go value",
		"expected string, got",
		"must be of type",
	),
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.ConfigMap + `data:
  version: 1.10
`,
		Was:     `1.10`,
		Becomes: `"1.10"`,
	},
	Checks:        []rule.Check{rule.ShapeCheck{Step: rule.Types, Run: findWrongTypes}, constraints.NullItemCheck},
	SelfContained: true,
}

func findWrongTypes(d *rule.Shape) {
	for _, n := range d.Nodes {
		if n.Type == nil || n.IsMerge() || n.Parent == nil {
			continue
		}
		if hasWrongType(d, n) {
			d.Claim(n)
			d.Report(typeProblem(d, n))
		} else if overflows(n) {
			d.Report(rule.Problem{
				Span:    d.Place(n),
				Message: subject(n) + " is too large for a 32-bit integer",
				Askable: true,
			})
		}
	}
}

func hasWrongType(d *rule.Shape, n *tree.Node) bool {
	if n.Fits(n.Type) || d.Claimed(n) || keptAsText(d, n) {
		return false
	}
	if n.Type.Shape == schema.Bytes && n.Kind == tree.Scalar {
		return false // quotes would not make it base64, so `invalid-base64` reports it
	}
	// A value that is wrong at its anchor too is reported there.
	return n.Target == nil || n.Target.Fits(n.Target.Type)
}

func overflows(n *tree.Node) bool {
	if n.Type.Shape != schema.Int32 {
		return false
	}
	number, _ := n.Int()
	return number < math.MinInt32 || number > math.MaxInt32
}

// keptAsText reports whether kustomize makes a string of a scalar on its way to the cluster.
func keptAsText(d *rule.Shape, n *tree.Node) bool {
	passesKustomize := d.Target.Consumer == model.Kustomize && d.Reader() == model.Kubectl
	if !passesKustomize || n.Kind != tree.Scalar || !n.Type.Shape.IsText() {
		return false
	}
	isOwnAnnotation := n.Parent.Name() == "annotations" && n.Parent.Parent.Parent == d.Root
	return n.IsOldBool() || isOwnAnnotation
}

func typeProblem(d *rule.Shape, n *tree.Node) rule.Problem {
	shape := n.Type.Shape
	mustBe := fmt.Sprintf("%s must be %s", subject(n), shape)
	problem := rule.Problem{Span: d.Place(n), Message: mustBe + ", but is " + whatItIs(n)}
	switch {
	case n.Kind == tree.Alias:
		problem.Help = "the value comes from the anchor " + rule.Show("&"+n.Value)
	case n.Kind != tree.Scalar || !shape.IsScalar():
		if n.Key != nil {
			problem.Span = d.Head(n)
		}
		problem.Fixes = reshape(d, n)
	case shape.IsText() || shape == schema.IntOrString && n.Class == tree.Bool:
		problem.Message = mustBe + ", but is read as " + whatItIs(n) + " without quotes"
		problem.Askable = true
		problem.Fixes = addQuotes(d, n)
	case fitsUnquoted(n):
		problem.Message = mustBe + ", but its quotes make it a string"
		problem.Askable = true
		problem.Fixes = removeQuotes(d, n)
	default:
		problem.Askable = true
		problem.Fixes = respellBool(d, n)
	}
	return problem
}

func addQuotes(d *rule.Shape, n *tree.Node) []*rule.Fix {
	if n.Tag() != "" {
		return nil
	}
	if n.In("ServiceBackendPort") && n.Class == tree.Int && n.Parent.Own("number") == nil {
		return rule.Review("write `number`", d.Rename(n, "number")) // no port's name is a number
	}
	return rule.Offer(onlyLacksQuotes(n), "put it in quotes", d.SetRaw(n, `"`+d.Raw(n)+`"`))
}

func fitsUnquoted(n *tree.Node) bool {
	bare := strings.TrimSpace(n.Value)
	unquoted := tree.Node{Value: bare, Class: tree.Classify(bare)}
	return n.Style != tree.Plain && unquoted.Class != tree.Null && unquoted.Fits(n.Type)
}

func removeQuotes(d *rule.Shape, n *tree.Node) []*rule.Fix {
	bare := strings.TrimSpace(n.Value)
	class, reading := tree.Classify(bare), tree.Reading(bare)
	// Without its quotes 010 is eight, which only a file mode is likely to mean.
	octal := class == tree.Int && reading != bare && !strings.HasSuffix(strings.ToLower(n.Name()), "mode")
	// Not every consumer reads `yes` as a boolean, or has octal numbers.
	mayBeMisread := class == tree.Bool || consumer.Named(d.Target.Consumer).HasNoOctal
	if mayBeMisread && !strings.EqualFold(bare, reading) {
		return rule.Offer(!octal, "write "+rule.Show(reading), d.SetRaw(n, reading))
	}
	return rule.Offer(!octal, "remove the quotes", d.SetRaw(n, bare))
}

// respellBool mends a boolean in mixed case, such as `tRue`.
func respellBool(d *rule.Shape, n *tree.Node) []*rule.Fix {
	word := strings.ToLower(n.Value)
	if n.Type.Shape != schema.Bool || tree.Classify(word) != tree.Bool {
		return nil
	}
	reading := tree.Reading(word)
	return rule.Safe("write "+rule.Show(reading), d.SetRaw(n, reading))
}
