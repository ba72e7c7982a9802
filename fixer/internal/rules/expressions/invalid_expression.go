// Package expressions has the rule for CEL expressions themselves, wherever a file holds one.
package expressions

import (
	"strings"

	"github.com/yamend/yamend/fixer/internal/expression"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

const compilationFailed = "compilation failed:"

// InvalidExpression finds a CEL expression that the API server refuses, or does not get as it was written.
var InvalidExpression = &rule.Rule{
	Name:    "invalid-expression",
	Summary: "A CEL expression does not compile, or costs too much.",
	Explanation: "A CRD's rules are compiled with the types of their schema, and held to the server's limits on " +
		"estimated cost. In admission policies, webhooks, device selectors and the files for authentication and " +
		"authorization, the syntax and the names are checked. An expression that starts with `!` needs quotes: " +
		"without them YAML reads its first word as a tag, and drops it.",
	Effects:       refusal(compilationFailed, "must evaluate to", "exceeds budget by factor of"),
	HasFixedNames: true,
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.BackupCRD + `            x-kubernetes-validations:
            - rule: has(self.bucket) || has(self.volumes)
`,
		Was:     "self.volumes",
		Becomes: "self.volume",
	},
	Checks: []rule.Check{
		rule.ShapeCheck{Step: rule.Literals, Run: findNegationsReadAsTags},
		rule.ValueCheck{Of: rule.MapsOf("CustomResourceValidation"), Visit: checkCRD},
		rule.ValueCheck{Of: rule.Fields("expression", "messageExpression", "valueExpression"), Visit: checkBuiltIn},
	},
}

// overBudget is what is left out once a document's budget is spent.
const overBudget = "CEL expressions past the budget"

// What compiling takes from a document's budget: for each expression, and for each of its bytes.
// A long one takes more, since the time grows with the square of its length.
const (
	stepsPerExpression = 1000
	stepsPerByte       = 10
	bytePairsPerStep   = 50
)

func refusal(says ...string) []rule.Effect {
	return []rule.Effect{rule.Rejects(model.Kubectl, says...), rule.Rejects(model.APIServer, says...)}
}

// mayCompile reports whether a node holds an expression that the budget has room for, and pays for it.
func mayCompile(d *rule.Document, n *tree.Node) bool {
	if !n.IsString() || isBlank(n.Text()) {
		return false
	}
	length := len(n.Text())
	d.Spend(stepsPerExpression + stepsPerByte*length + length*length/bytePairsPerStep)
	if d.StepsLeft() == 0 {
		d.LeaveOut(overBudget)
		return false
	}
	return true
}

func leaveOut(d *rule.Document, why error) { d.LeaveOut("a CEL expression, since " + why.Error()) }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// reportFault puts the fault of an expression on its own bytes. The help may be empty.
func reportFault(d *rule.Document, n *tree.Node, fault expression.Fault, help string) {
	text := n.Text()
	if d.AwaitsValues() && d.Reader() == model.Kubectl && rule.HasVariable(text) {
		d.LeaveOut(rule.AwaitedValues)
		return
	}
	problem := rule.Problem{
		Span:    d.Place(n),
		Message: rule.Show(n.Name()) + " does not compile: " + shorten(fault.Message),
		Help:    help,
		Effects: refusal(compilationFailed),
	}
	if fault.End == 0 || n.Kind != tree.Scalar {
		d.Report(problem)
		return
	}
	start := writtenAt(d, n, fault.Start)
	if strings.HasPrefix(d.Text[start:], text[fault.Start:fault.End]) {
		problem.Span = model.Span{Start: start, End: start + fault.End - fault.Start}
		// A word that stands alone may be a string that has lost its quotes, as in `status == True`.
		problem.MayMeanOther = !strings.HasSuffix(text[:fault.Start], ".") && strings.IndexAny(text[fault.End:], ".([") != 0
		for _, name := range fault.Near {
			change := tree.Splice(problem.Start, problem.End, name).Touching(n)
			problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(name), change)...)
		}
	}
	d.Report(problem)
}

// shorten cuts a complaint that quotes much of its expression.
func shorten(message string) string {
	const longest = 200
	if len(message) <= longest {
		return message
	}
	return strings.ToValidUTF8(message[:longest], "") + "..."
}

// writtenAt returns where a byte of a scalar's value stands in the document. Quotes, indents and folds only add
// bytes or change white space, so the other bytes of the value are found in the text one after the other.
func writtenAt(d *rule.Document, n *tree.Node, offset int) int {
	span := d.Span(n)
	at := span.Start
	switch n.Style {
	case tree.Literal, tree.Folded:
		at = tree.NextLine(d.Text, at)
	case tree.SingleQuoted, tree.DoubleQuoted:
		at++
	}
	for i := 0; i <= offset && at < span.End; i++ {
		char := n.Value[i]
		if strings.IndexByte(" \t\r\n", char) >= 0 {
			continue
		}
		for at < span.End && d.Text[at] != char {
			if n.Style == tree.DoubleQuoted && d.Text[at] == '\\' && d.Text[at+1] != char {
				at++ // the letter of an escape such as \n is no part of the value
			}
			at++
		}
		if i == offset && at < span.End {
			return at
		}
		at++
	}
	return span.Start
}
