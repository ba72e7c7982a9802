package expressions

import (
	"crypto/sha256"
	"encoding/json"
	"errors"

	"github.com/yamend/yamend/fixer/internal/expression"
	"github.com/yamend/yamend/fixer/internal/openapi"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
)

// This file and crd_rule.go follow ValidateCustomResourceDefinitionOpenAPISchema
// of k8s.io/apiextensions-apiserver v0.37.

const validations = "x-kubernetes-validations"

// stepsPerValue is what each value of a schema takes from a document's budget, whenever that schema is read.
const stepsPerValue = 10

var errOverBudget = errors.New("the budget is spent")

// version is the check of the rules in one version of a CRD.
type version struct {
	*rule.Document
	root  *tree.Node
	costs costs
}

// position is where a schema stands within its version.
type position struct {
	schema *tree.Node
	// repeats is how many values of one object the schema can apply to, if isBounded.
	repeats   uint64
	isBounded bool
	// unkeyedList is the outermost list above whose items cannot be paired with those of the old object, or nil.
	unkeyedList *tree.Node
}

func checkCRD(d *rule.Document, validation *tree.Node) {
	if d.Partial || validation.Type.ID != "apiextensions.v1.CustomResourceValidation" {
		return
	}
	root := d.Child(validation, "openAPIV3Schema")
	// A misspelt key anywhere may hide a field or a bound.
	if root == nil || !d.IsSound(root) {
		return
	}
	v := &version{Document: d, root: root}
	v.walk(position{schema: root, repeats: 1, isBounded: true})
	v.checkTotalCost()
}

func (v *version) walk(at position) {
	schema := at.schema
	if schema == nil || schema.Kind != tree.Map || schema.IsMerge() {
		return
	}
	if rules := schema.Own(validations); rules != nil && len(rules.Children) > 0 {
		v.checkRules(at, rules)
	}
	for property := range v.Children(schema.Own("properties")) {
		inner := at
		inner.schema = property
		v.walk(inner)
	}
	v.walk(at.repeated("additionalProperties", "maxProperties"))
	items := at.repeated("items", "maxItems")
	if items.unkeyedList == nil && schema.Get("x-kubernetes-list-type").Text() != "map" {
		items.unkeyedList = schema
	}
	v.walk(items)
}

// repeated returns the position of the schema under a key, which applies as often as another key allows.
func (at position) repeated(key, boundKey string) position {
	inner := at
	inner.schema = at.schema.Own(key)
	inner.isBounded = false
	if bound := at.schema.Get(boundKey); bound != nil {
		most, isNumber := bound.Int()
		inner.repeats = times(at.repeats, uint64(max(most, 0)))
		inner.isBounded = at.isBounded && isNumber
	}
	return inner
}

func (v *version) checkRules(at position, rules *tree.Node) {
	place, err := v.placeOf(at.schema)
	switch {
	case errors.Is(err, errOverBudget):
		v.LeaveOut(overBudget)
	case errors.Is(err, expression.ErrUntyped) && at.schema.Get("x-kubernetes-preserve-unknown-fields").True():
		v.refuse(rules, "these rules stand on a schema with no `type`", "failed to construct type information")
	case err != nil:
		v.LeaveOut("the rules of a schema that cannot be read")
	default:
		for item := range v.Children(rules) {
			v.checkRule(at, place, item)
		}
	}
}

// places spares much work: a CRD repeats its schemas from version to version, and the proof of a fix reads them all again.
var places expression.Cache[placeKey, *expression.Place]

type placeKey struct {
	digest     [sha256.Size]byte
	isResource bool
}

func (v *version) placeOf(schema *tree.Node) (*expression.Place, error) {
	data, size, fits := tree.Data(schema, v.StepsLeft()/stepsPerValue)
	if !fits {
		v.Spend(v.StepsLeft())
		return nil, errOverBudget
	}
	v.Spend(size * stepsPerValue)
	text, err := json.Marshal(typeOnly(data))
	if err != nil {
		return nil, err
	}
	key := placeKey{sha256.Sum256(text), schema == v.root || schema.Get("x-kubernetes-embedded-resource").True()}
	return places.Get(key, func() (*expression.Place, error) {
		parsed, err := openapi.Parse(text)
		if err != nil {
			return nil, err
		}
		return expression.NewPlace(parsed, key.isResource)
	})
}

// typeOnly copies a schema without its prose and its rules, which are most of its bytes and do not change its type.
func typeOnly(data any) any {
	schema, isMap := data.(map[string]any)
	if !isMap {
		return data
	}
	kept := make(map[string]any, len(schema))
	for key, value := range schema {
		switch key {
		case "description", validations:
		case "items", "additionalProperties":
			kept[key] = typeOnly(value)
		case "properties":
			written, _ := value.(map[string]any)
			properties := make(map[string]any, len(written))
			for name, property := range written {
				properties[name] = typeOnly(property)
			}
			kept[key] = properties
		default:
			kept[key] = value
		}
	}
	return kept
}

// refuse reports a fault of a whole entry, with the server's words for it.
func (v *version) refuse(n *tree.Node, message, says string) {
	v.Report(rule.Problem{Span: v.Head(n), Message: message, Effects: refusal(says)})
}
