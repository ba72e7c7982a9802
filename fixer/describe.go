package fixer

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
	"github.com/yamend/yamend/model/outline"
)

// Field is what is known of the entry on one line.
type Field struct {
	// Path is the way from the root, as in `spec.containers[0].image`.
	Path string
	// Type is what belongs there, or empty where no schema says.
	Type     string
	Required bool
	// Values lists what an enum allows.
	Values []string
	// Reading says how the consumer reads the value, where that is not as it is written.
	Reading string
	// Fields lists the keys that are allowed under the entry or, for a scalar, beside it.
	Fields []string
}

// DocumentAt returns the index of the document that holds a line, or else of the next one.
func (r *Report) DocumentAt(line int) int {
	return min(sort.Search(len(r.Documents), func(i int) bool { return r.Documents[i].EndLine >= line }), len(r.Documents)-1)
}

// Describe tells what a line of the file is. It goes by indentation, so it also works in a document that does not parse.
func (r *Report) Describe(line int) Field {
	document := r.Documents[r.DocumentAt(line)]
	var path outline.Path
	var here outline.Line
	number := document.Line
	for here = range outline.All(r.File.Text[document.Start:document.End]) {
		if path.Advance(here); number >= line {
			break
		}
		number++
	}
	if number != line || here.Role == outline.Blank || here.Role == outline.Comment {
		return Field{}
	}
	var described Field
	var field *schema.Field
	typ, owner := r.context.TypeOf(document.APIVersion, document.Kind), (*schema.Type)(nil)
	for _, step := range path.Steps {
		if step.Key != "" {
			described.Path += "." + step.Key
			owner, field, typ = typ, typ.Field(step.Key), typ.Child(step.Key)
		} else if described.Path += fmt.Sprintf("[%d]", step.Index); typ.Is(schema.List) {
			typ = typ.Elem
		} else {
			typ = nil
		}
	}
	described.Path = strings.TrimPrefix(described.Path, ".")
	if typ.Known() {
		described.Type = typ.Shape.String()
	}
	if field != nil {
		described.Required, described.Values = field.Need == schema.Demanded, field.Choices()
	}
	if typ.Is(schema.List) {
		typ = typ.Elem
	}
	if !typ.Is(schema.Object) {
		typ = owner
	}
	if typ.Closed() {
		for _, allowed := range typ.Fields {
			if allowed.To == 0 {
				described.Fields = append(described.Fields, allowed.Name)
			}
		}
	}
	if value := here.Bare(); here.Role == outline.Content && value != "" {
		described.Reading = r.reading(value)
	}
	return described
}

func (r *Report) reading(value string) string {
	scalar := tree.Node{Value: value, Class: tree.Classify(value)}
	terraform := r.Target.Consumer == model.Terraform || r.Target.Consumer == model.TerraformSplit
	moment, _ := tree.ParseDate(value)
	switch decimal, err := strconv.ParseInt(value, 10, 64); {
	case scalar.IsOldBool() && r.Target.Consumer == model.Kustomize:
		return `the string "` + value + `"`
	case scalar.Class == tree.Date && (terraform || r.Target.Consumer == model.Kustomize):
		return moment.Format(time.RFC3339)
	case terraform && err == nil && strconv.FormatInt(decimal, 10) != value:
		return strconv.FormatInt(decimal, 10)
	case terraform && err == nil, tree.Reading(value) == value:
		return ""
	}
	return tree.Reading(value)
}
