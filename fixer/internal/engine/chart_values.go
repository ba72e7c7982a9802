package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/render/valueschema"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file checks the values of a chart: against its values.schema.json, and for keys that it never reads.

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
		if leftOut != nil && e.label == "" {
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
		if e.label == "" {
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

// examineFileOfValues reports a file that is no map, and the documents that Helm 3 passes over.
func (c *chartCheck) examineFileOfValues(name string) {
	text := c.others.Text(name)
	report := func(cause mend.Cause, at int, problem rule.Problem) {
		problem.Span = tree.LineSpan(text, at)
		for _, found := range c.judge(cause, problem) {
			c.of(name).add(found)
		}
	}
	if documents := chart.ValueDocuments(text); len(documents) > 1 {
		report(mend.Unread, documents[1].Start, rule.Problem{
			Message: "Helm 3 reads only the first document of a file of values",
			Help:    "join the documents, or give each as a file of its own",
			Effects: []rule.Effect{rule.Misreads(model.Helm).Between(0, model.Helm3)},
		})
	}
	c.examineEncoding(name)
	if !slices.Contains(c.helm.valueFiles, name) {
		return // the chart could not have been loaded with such a fault
	}
	parsed, err := tree.Parse(strings.TrimSuffix(text, "\n") + "\n")
	if err == nil && !parsed.Root.IsNull() && parsed.Root.Kind != tree.Map {
		report(mend.Unloadable, parsed.Root.Start, rule.Problem{
			Message: "a file of values must be a map",
			Effects: []rule.Effect{rule.Refuses(model.Helm, "cannot unmarshal … into Go value of type map")},
		})
	}
}

// examineEncoding reports a file of values in UTF-16 that Helm 4 trips on. Helm 3 hands the file whole to its parser,
// which decodes it. Helm 4 first cuts it at the bytes of `---`, finds none, and adds the byte of a last line end.
func (c *chartCheck) examineEncoding(name string) {
	stored := c.others.Bytes(name)
	file, err := model.Decode(name, stored)
	// With no byte order mark nobody reads it, and the file's own check says so.
	if err != nil || !file.Encoding.UTF16 || !file.Encoding.BOM {
		return
	}
	problem := rule.Problem{Span: tree.LineSpan(file.Text, 0)}
	hasSeveral := len(chart.ValueDocuments(file.Text)) > 1
	switch {
	case hasSeveral:
		problem.Message = "the file is UTF-16, so Helm 4 too reads only its first document"
		problem.Effects = []rule.Effect{rule.Misreads(model.Helm).Between(model.Helm4, 0)}
	case stored[len(stored)-1] != '\n':
		problem.Message = "the file is UTF-16, which Helm 4 cannot read"
		problem.Effects = []rule.Effect{rule.Refuses(model.Helm, "incomplete UTF-16 character").Between(model.Helm4, 0)}
	default:
		return
	}
	for _, found := range c.judge(mend.Misencoded, problem) {
		// The text stays as it is, so there is nothing to try. Only further documents would come to count.
		found.Fixes = []*model.Fix{{Title: "save it as UTF-8 with LF line ends", Safe: !hasSeveral, Recode: true}}
		c.of(name).add(found)
	}
}

// examineGivenKeys reports the keys of the files under -f that the chart never reads.
func (c *chartCheck) examineGivenKeys(given mend.Case) {
	e := &examination{chartCheck: c, Case: given}
	for _, key := range e.UnreadKeys() {
		isKnown := slices.ContainsFunc(e.of(key.Path).findings, func(known finding) bool { return known.Span == key.Span })
		if !isKnown {
			e.reportUnread(key)
		}
	}
}

// ofBothCharts joins what two charts say of one file of values. A key is unread only where neither reads it.
func (s *setup) ofBothCharts(first, second []finding) []finding {
	isUnread := func(found finding) bool {
		owner := s.plan.render[mend.Unread]
		return owner != nil && found.Rule == owner.Name
	}
	first = slices.DeleteFunc(slices.Clone(first), func(found finding) bool {
		return isUnread(found) && !slices.ContainsFunc(second, func(other finding) bool { return other.Span == found.Span })
	})
	return append(first, slices.DeleteFunc(slices.Clone(second), isUnread)...)
}

func (e *examination) reportUnread(key mend.UnreadKey) {
	if e.products == nil {
		e.products = e.productsOf(e.Case, everything)
	}
	without, isMade := e.copyWith(key.Removal)
	if !isMade || !maps.Equal(e.productsOf(without, everything), e.products) {
		return
	}
	var helping []trial
	for _, repair := range key.Renamings[:min(len(key.Renamings), mostReadings)] {
		renamed, isMade := e.copyWith(repair)
		if !isMade {
			continue
		}
		after := e.productsOf(renamed, everything)
		if proof.Compare(e.products, after).Gain >= 0 && (key.IsSure || !maps.Equal(after, e.products)) {
			helping = append(helping, trial{Repair: repair})
		}
	}
	problem := rule.Problem{Span: key.Span}
	problem.Message = "the chart " + e.name + " never reads " + rule.Show(mend.NameOfValue(key.Keys))
	switch {
	case helping != nil:
		problem.Message += "; " + helping[0].Message
	case !key.IsSure:
		return
	case key.Elsewhere != nil:
		problem.Message += "; it does read " + rule.Show(mend.NameOfValue(key.Elsewhere))
	case key.Renamings != nil:
		problem.Message += "; " + key.Renamings[0].Message
	}
	e.recordAll(key.Path, withFixes(e.judge(mend.Unread, problem), helping))
}
