package expressions

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yamend/yamend/fixer/internal/expression"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/spell"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// firstWithOptionalOldSelf is the first release that keeps `optionalOldSelf` by default.
const firstWithOptionalOldSelf = 130

// checkRule checks one item of `x-kubernetes-validations`.
func (v *version) checkRule(at position, place *expression.Place, item *tree.Node) {
	if item.Kind != tree.Map {
		return
	}
	v.checkTexts(item)
	v.checkFieldPath(at.schema, item.Get("fieldPath"))
	isOptional := item.Get("optionalOldSelf").True()

	test := item.Get("rule")
	if verdict, compiles := v.judge(place, test, expression.Bool, isOptional); compiles {
		repeats := at.repeats
		if !at.isBounded {
			repeats = place.MostInRequest()
		}
		v.checkCost(test, times(verdict.Cost, repeats))
		v.checkOldSelf(at, item, verdict.UsesOldSelf)
	}
	message := item.Get("messageExpression")
	if verdict, compiles := v.judge(place, message, expression.String, isOptional); compiles {
		v.checkCost(message, verdict.Cost)
	}
}

// judge compiles the expression that a node holds, if any, and reports its fault.
func (v *version) judge(
	place *expression.Place, n *tree.Node, want expression.Result, isOptional bool,
) (verdict expression.Verdict, compiles bool) {
	if !mayCompile(v.Document, n) {
		return verdict, false
	}
	verdict, err := place.Judge(n.Text(), want, isOptional)
	if err != nil {
		leaveOut(v.Document, err)
		return verdict, false
	}
	for _, fault := range verdict.Faults {
		reportFault(v.Document, n, fault, "")
	}
	return verdict, len(verdict.Faults) == 0
}

// checkTexts finds the texts of a rule that are blank, or have more lines than they may.
func (v *version) checkTexts(item *tree.Node) {
	for _, key := range []string{"message", "messageExpression"} {
		if n := item.Get(key); n.Text() != "" && isBlank(n.Text()) {
			v.refuse(n, rule.Show(key)+" holds only white space", "must be non-empty if specified")
		}
	}
	test, message := item.Get("rule"), item.Get("message")
	switch {
	case test == nil:
		v.refuse(item, "this item has no `rule`", "rule is not specified")
	case isBlank(test.Text()):
		v.refuse(test, "`rule` is empty", "rule is not specified")
	case hasSeveralLines(message):
		oneLine := strings.Join(strings.Fields(message.Text()), " ")
		v.Report(rule.Problem{
			Span:    v.Head(message),
			Message: "`message` has a line break, and must be one line",
			Fixes:   rule.Review("write it as one line", v.SetString(message, oneLine)),
			Effects: refusal("must not contain line breaks"),
		})
	case hasSeveralLines(test) && message.Text() == "":
		v.refuse(test, "a `rule` of several lines needs a `message`",
			"message must be specified if rule contains line breaks")
	}
}

func hasSeveralLines(n *tree.Node) bool {
	return strings.ContainsAny(strings.TrimSpace(n.Text()), "\r\n")
}

func (v *version) checkOldSelf(at position, item *tree.Node, usesOldSelf bool) {
	optional := item.Get("optionalOldSelf")
	switch {
	case usesOldSelf && at.unkeyedList != nil:
		list := rule.Show(at.unkeyedList.Label())
		v.Report(rule.Problem{
			Span:    v.Place(item.Get("rule")),
			Message: "there is no `oldSelf` within the list " + list + ", whose items have no keys",
			Help:    "put the rule on the list itself, or give that `x-kubernetes-list-type: map` and its keys",
			Effects: refusal("oldSelf cannot be used on the uncorrelatable portion of the schema"),
		})
	case !usesOldSelf && !optional.IsNull():
		effect := rule.Rejects(model.Kubectl, "may not be set if oldSelf is not used in rule")
		v.Report(rule.Problem{
			Span:    v.Head(optional),
			Message: "`optionalOldSelf` is set, but the rule does not use `oldSelf`",
			Fixes:   rule.Review("remove it", v.Remove(optional)),
			Effects: []rule.Effect{effect.Between(firstWithOptionalOldSelf, 0)},
		})
	}
}

// pathStep matches the first step of a `fieldPath`: .name or ['name'].
var pathStep = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.([^.\[\]\r\n]+)|\['((?:[^'\\\r\n]|\\.)*)'\])`)
})

// checkFieldPath follows a path through the schema that its rule stands on.
func (v *version) checkFieldPath(schema, n *tree.Node) {
	const says = "must be a valid path"
	path := n.Text()
	for at := 0; at < len(path); {
		step := pathStep().FindStringSubmatch(path[at:])
		if step == nil {
			v.refuse(n, "`fieldPath` must be made of steps such as `.name` and `['name']`", says)
			return
		}
		name := step[1] + strings.NewReplacer(`\'`, `'`, `\\`, `\`).Replace(step[2])
		next := schema.Get("properties", name)
		if schema.Get("properties").IsEmpty() {
			next = schema.Get("additionalProperties")
		}
		if next == nil {
			problem := rule.Problem{
				Span:    v.Place(n),
				Message: "`fieldPath` leads to " + rule.Show(name) + ", which the schema does not have there",
				Effects: refusal(says),
			}
			for _, near := range spell.Near(name, propertyNames(schema)) {
				mended := path[:at] + strings.Replace(path[at:], name, near, 1)
				problem.Fixes = append(problem.Fixes, rule.Review("write "+rule.Show(near), v.SetString(n, mended))...)
			}
			v.Report(problem)
			return
		}
		schema = next
		at += len(step[0])
	}
}

func propertyNames(schema *tree.Node) (names []string) {
	for _, property := range schema.Get("properties").Entries() {
		names = append(names, property.Name())
	}
	return names
}
