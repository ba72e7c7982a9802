package constraints

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/constraint"
	"github.com/yamend/yamend/fixer/internal/expression"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/sample"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// UnmetRule finds a value of a custom resource for which one of its CRD's CEL rules is false.
var UnmetRule = &rule.Rule{
	Name:    "unmet-crd-rule",
	Summary: "A custom resource breaks a CEL rule of its CRD.",
	Explanation: "The rules under `x-kubernetes-validations` run as they do when the object is created: " +
		"with the CRD's defaults filled in, and without those that need the old object. " +
		"The finding has the CRD's own message. It stands on the field that the rule names, " +
		"or else on the entry without which the rule would hold.",
	Effects: []rule.Effect{rule.Rejects(model.Kubectl, "failed rule:", "evaluating rule:")},
	Example: rule.Example{
		For: "kubectl",
		Bad: sample.BackupCRD + `            x-kubernetes-validations:
            - rule: "!has(self.bucket) || !has(self.volume)"
              message: a backup goes to one place
` + sample.Backup + `  bucket: nightly
  volume: scratch
`,
	},
	Checks: []rule.Check{checkOf(checkExpression)},
}

func checkExpression(c demand, test constraint.Expression) {
	written, isFit := c.written()
	if !isFit {
		return
	}
	program, err := expression.Compile(test.Rule)
	if err != nil {
		c.LeaveOut("a rule of its CRD that does not compile")
		return
	}
	if program.UsesOldSelf && !test.OptionalOldSelf {
		return
	}
	stored := c.asStored(written)
	result, err := c.run(program, stored)
	if errors.Is(err, expression.ErrTooCostly) {
		c.LeaveOut(overBudget)
		return
	}
	if result == true || c.awaitsValues(c.rawText()) {
		return
	}
	if err != nil {
		c.report(rule.Problem{
			Span:    c.Head(c.holder),
			Message: "a rule of the CRD cannot be run on " + subject(c.holder) + ": " + rule.OneLine(err.Error()),
			Help:    "the rule is: " + rule.OneLine(test.Rule),
		}, "evaluating rule:")
		return
	}
	message := c.messageOf(test, stored)
	problem := rule.Problem{Message: "the CRD refuses " + subject(c.holder) + ": " + rule.OneLine(message)}
	c.place(&problem, c.atFault(test, program, written))
	c.report(problem, rule.OneLine(message))
}

// run runs a program on the holder's data, within the document's budget.
func (c demand) run(program *expression.Program, stored any) (any, error) {
	if c.StepsLeft() == 0 {
		return nil, expression.ErrTooCostly
	}
	result, cost, err := program.Run(expression.ValueOf(stored, c.holder.Type.OpenAPI, c.holder == c.object.Root))
	c.Spend(cost)
	return result, err
}

// messageOf returns what the server says of a rule that is false.
func (c demand) messageOf(test constraint.Expression, stored any) string {
	if test.MessageExpression == "" {
		return test.Message
	}
	program, err := expression.Compile(test.MessageExpression)
	if err != nil {
		return test.Message
	}
	result, _ := c.run(program, stored) // on a failure the server too falls back on the plain message
	if message, isText := result.(string); isText && strings.TrimSpace(message) != "" {
		return message
	}
	return test.Message
}

// fieldPathStep matches a step of a rule's `fieldPath`: .name or ['name'].
var fieldPathStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.([^.\[]+)|\['([^']*)'\]`) })

func (c demand) atFault(test constraint.Expression, program *expression.Program, written any) *tree.Node {
	if test.FieldPath == "" {
		return c.culprit(written, func(stored any) bool {
			result, _ := c.run(program, stored)
			return result == true
		})
	}
	var path constraint.Path
	for _, step := range fieldPathStep().FindAllStringSubmatch(test.FieldPath, -1) {
		path = append(path, step[1]+step[2])
	}
	return c.deepest(path)
}

// place puts a problem on a value, or on the first line of a map or a list.
func (c demand) place(problem *rule.Problem, n *tree.Node) {
	problem.Span = c.Head(n)
	if n.Kind == tree.Scalar && !n.IsNull() {
		problem.Span = c.Place(n)
		problem.Askable = true
	}
}
