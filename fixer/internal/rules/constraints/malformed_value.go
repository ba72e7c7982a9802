package constraints

import (
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// MalformedValue finds a string that lacks the form of its field.
var MalformedValue = &rule.Rule{
	Name:    "malformed-value",
	Summary: "A string does not have the form that its field takes.",
	Explanation: "The finding says what the form is: a DNS name, a path, a URL, a key of some length. " +
		"Where a small change gives it that form, the fix offers it for review.",
	Effects: effects(
		"a lowercase RFC 1123",
		"must be an absolute path",
		"URL scheme must be https",
		"secret is not of the expected length",
		"secrets must be base64 encoded",
	),
	Validates: true,
	Example: rule.Example{
		Bad: sample.AuditPolicy + `- level: Metadata
  resources:
  - group: apps/v1
`,
		Was:     "apps/v1",
		Becomes: "apps",
	},
	Checks: []rule.Check{checkOf(checkShape)},
}

func checkShape(c demand, test constraint.Shape) {
	for n := range c.targets(true) {
		if test.OfKeys {
			checkKeys(c, n, test.Form)
		} else if (n.IsString() || n.Type.Is(schema.Quantity)) && !c.isUnset(n) {
			checkText(c, n, test.Form)
		}
	}
}

// checkText does not quote the value, which may be a key. The finding's place shows it.
func checkText(c demand, n *tree.Node, form *constraint.Form) {
	fault := form.Fault(n.Text())
	if fault == "" {
		return
	}
	problem := rule.Problem{Span: c.Place(n), Message: subject(n) + " must be " + form.Is, Askable: true}
	// A base often holds a stand-in, which its overlay replaces.
	problem.Tentative = c.Partial && !c.Patch
	if better := mended(n.Text(), form); better != "" && n.Kind == tree.Scalar {
		// Capitals come only from a fixed word, such as `None`. A name in lower case is a guess at what is free to choose.
		isMiscased := strings.EqualFold(better, n.Text()) && better != strings.ToLower(better)
		problem.Fixes = rule.Offer(isMiscased, "write "+rule.Show(better), c.SetString(n, better))
	}
	number, err := strconv.Atoi(n.Value)
	if err == nil && n.Type.Is(schema.IntOrString) {
		problem.Fixes = rule.Review("remove the quotes", c.SetRaw(n, strconv.Itoa(number)))
	}
	c.report(problem, fault)
}

func checkKeys(c demand, n *tree.Node, form *constraint.Form) {
	for entry := range c.Children(n) {
		if entry.Key == nil || entry.IsMerge() {
			continue
		}
		fault := form.Fault(entry.Name())
		if fault == "" {
			continue
		}
		problem := rule.Problem{
			Span:    c.Span(entry.Key),
			Message: "the key " + rule.Show(entry.Name()) + " must be " + form.Is,
		}
		if better := mended(entry.Name(), form); better != "" && n.Own(better) == nil {
			problem.Fixes = rule.OfferKeys(c.Document, entry, better)
		}
		c.report(problem, fault)
	}
}

// mended returns a text of the form that another may stand for, or "".
func mended(text string, form *constraint.Form) string {
	if form.Mend == nil || text == "" {
		return ""
	}
	better := form.Mend(text)
	if form.Fault(better) != "" {
		return ""
	}
	return better
}
