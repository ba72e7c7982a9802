package constraints

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// NoAlternativeFits finds a value of a custom resource that fails the anyOf, oneOf, allOf or not of its CRD.
var NoAlternativeFits = &rule.Rule{
	Name:    "no-alternative-fits",
	Summary: "A value of a custom resource has none of the forms that its CRD allows.",
	Explanation: "A CRD gives such forms with `anyOf`, `oneOf`, `allOf` and `not`. The help says what the nearest " +
		"one lacks. Where they only choose among fields, the finding is `missing-field` or `conflicting-fields`. " +
		"The fields, items and length of a value that the CRD gives no type are reported here too.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, mustValidate, "must not validate the schema")},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.BackupCRD + `              server:
                type: string
                anyOf: [{format: ipv4}, {format: ipv6}]
` + sample.Backup + `  server: 10.0.0.256
`,
	},
	Checks: []rule.Check{checkOf(checkCombination)},
}

const mustValidate = "must validate … schema"

func checkCombination(c demand, test constraint.Combination) {
	written, isFit := c.written()
	if !isFit {
		return
	}
	faultsOf := func(stored any) []error {
		return validate.NewSchemaValidator(test.Schema, nil, "", strfmt.Default).Validate(stored).Errors
	}
	stored := c.asStored(written)
	if c.StepsLeft() == 0 {
		c.LeaveOut(overBudget)
		return
	}
	faults := faultsOf(stored)
	if len(faults) == 0 || c.awaitsValues(c.rawText()) {
		return
	}
	at, lack := c.nearestLack(faults)
	if at == c.holder {
		at = c.culprit(written, func(stored any) bool { return len(faultsOf(stored)) == 0 })
	}
	problem := rule.Problem{Message: subject(at) + " has none of the forms that its CRD allows here", Help: lack}
	c.place(&problem, at)
	c.report(problem, mustValidate)
}

// nearestLack picks, of the library's faults, one that is about a value and not about the alternatives as such.
// It returns that value's node, and words for what it lacks.
func (c demand) nearestLack(faults []error) (*tree.Node, string) {
	var lacks []*openapierrors.Validation
	for _, fault := range faults {
		var lack *openapierrors.Validation
		if errors.As(fault, &lack) {
			lacks = append(lacks, lack)
		}
	}
	if lacks == nil {
		return c.holder, "the CRD says that it " + rule.OneLine(strings.TrimPrefix(faults[0].Error(), `"" `))
	}
	// The library goes through a map in no fixed order.
	lack := slices.MinFunc(lacks, func(a, b *openapierrors.Validation) int { return strings.Compare(a.Error(), b.Error()) })
	_, words, _ := strings.Cut(lack.Error(), "in body ")
	words, _, _ = strings.Cut(words, `: "`) // what follows is the value, which may be a secret
	name := strings.TrimPrefix(lack.Name, ".")
	at := c.nodeNamed(name)
	if name == "" {
		return at, "in the nearest form, it " + rule.OneLine(words)
	}
	return at, "in the nearest form, " + rule.Show(name) + " " + rule.OneLine(words)
}

// nodeNamed returns the last node that the holder has on a path such as "rules[0].name".
func (c demand) nodeNamed(path string) *tree.Node {
	n := c.holder
	for _, step := range strings.FieldsFunc(path, func(char rune) bool { return strings.ContainsRune(".[]", char) }) {
		next := n.Own(step)
		if index, err := strconv.Atoi(step); err == nil && n.Kind == tree.List && index < len(n.Children) {
			next = n.Children[index]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}
