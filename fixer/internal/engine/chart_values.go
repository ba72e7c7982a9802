package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/render/valueschema"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// This file holds the values of a chart against its values.schema.json.

// refusedValue is what the schema of a chart, or of a subchart, refuses.
type refusedValue struct {
	scope chart.Scope
	valueschema.Fault
}

func (v refusedValue) name() string { return mend.NameOfValue(slices.Concat(v.scope.Keys, v.Keys)) }

// mostRefusedValues bounds those that are reported.
const mostRefusedValues = 100

// examineValues reports what the schemas refuse, and goes on behind each fault that has a repair.
func (e *examination) examineValues() {
	done := map[string]bool{}
	isPending := func(refused refusedValue) bool { return !done[refused.name()] }
	all := e.refusedValues(e.Case)
	for slices.ContainsFunc(all, isPending) && len(done) < mostRefusedValues {
		refused := all[slices.IndexFunc(all, isPending)]
		done[refused.name()] = true
		if e.reportValue(refused, len(all)) {
			all = e.refusedValues(e.Case)
		}
	}
}

func (e *examination) refusedValues(given mend.Case) (all []refusedValue) {
	if !slices.ContainsFunc(given.Chart.All(), func(each *chart.Chart) bool { return each.Schema != "" }) {
		return nil
	}
	for _, scope := range given.Scopes() {
		schema := e.schemaOf(scope.Chart)
		if schema == nil {
			continue
		}
		faults, leftOut := schema.Validate(scope.Values)
		for _, fault := range faults {
			all = append(all, refusedValue{scope, fault})
		}
		if leftOut != nil && e.isFirst() {
			e.ofValues().leaveOut("of " + chart.SchemaFile + ", " + strings.Join(leftOut, " and "))
		}
	}
	return all
}

// ofValues returns the file that says what was not checked in the values. A chart may have no values.yaml.
func (e *examination) ofValues() *builtFile {
	if len(e.Chart.Defaults) == 0 {
		return e.of(e.metadata)
	}
	return e.of(path.Join(e.Chart.Folder, chart.ValuesFile))
}

// schemaOf returns nil for a chart that has no schema, or one that cannot be read. It reports the latter.
func (e *examination) schemaOf(owner *chart.Chart) *valueschema.Schema {
	schema, isKnown := e.schemas[owner.Schema]
	if isKnown || owner.Schema == "" {
		return schema
	}
	schema, err := valueschema.Parse(owner.Schema)
	if err != nil {
		schema = nil
		e.reportSchema(owner, err)
	}
	e.schemas[owner.Schema] = schema
	return schema
}

// reportSchema puts its finding on Chart.yaml, since a schema is none of the files that are checked.
func (e *examination) reportSchema(owner *chart.Chart, err error) {
	where := chart.SchemaFile + " of " + rule.Show(owner.Metadata.Name)
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		where += fmt.Sprint(", on line ", model.IndexLines(owner.Schema).At(max(int(syntax.Offset)-1, 0)))
	}
	e.recordAll(e.metadata, e.judge(mend.Unloadable, rule.Problem{
		Message: "Helm cannot read " + where + ": " + rule.OneLine(err.Error()),
		Effects: []rule.Effect{rule.Refuses(model.Helm, err.Error())},
	}))
}

// reportValue reports one of some refused values. It returns true if it has adopted a repair.
func (e *examination) reportValue(refused refusedValue, count int) bool {
	subject := rule.Show(refused.name())
	if refused.name() == "" {
		subject = "the set of values"
	}
	if e.IsAskedFor(refused.scope, refused.Fault) {
		if e.isFirst() {
			e.ofValues().await("a value that is not set", "the chart "+e.name+" asks for "+subject+", which -f or --set can give")
		}
		return false
	}
	place, repairs := e.OfSchema(refused.scope, refused.Fault)
	var helping []trial
	for _, repair := range repairs {
		if copied, isMade := e.copyWith(repair); isMade && len(e.refusedValues(copied)) < count {
			helping = append(helping, trial{Repair: repair})
		}
	}
	problem := rule.Problem{
		Span:    place.Span,
		Message: "by " + chart.SchemaFile + ", " + subject + " " + rule.OneLine(refused.Lack),
		Effects: []rule.Effect{rule.Refuses(model.Helm, rule.OneLine(refused.Says))},
	}
	if place.Path == "" {
		place.Path, problem.Help = e.metadata, "no file gives that value: see --set"
	}
	found := withFixes(e.judge(mend.AgainstSchema, problem), helping)
	e.recordAll(place.Path, found)
	return found != nil && helping != nil && e.adopt(helping[0].Repair)
}
