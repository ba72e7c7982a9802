package engine

import (
	"maps"
	"slices"

	"github.com/yamend/yamend/fixer/internal/proof"
	"github.com/yamend/yamend/fixer/internal/render/chart"
	"github.com/yamend/yamend/fixer/internal/render/mend"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file checks each file of values: that Helm reads all of it, and that the chart reads each key under -f.

// examineFileOfValues reports what Helm cannot read of a file, and the documents that it passes over.
func (c *chartCheck) examineFileOfValues(name string) {
	c.of(name).isBuilt = true
	text := c.others.Text(name)
	if documents := chart.ValueDocuments(text); len(documents) > 1 {
		c.report(name, mend.Unread, rule.Problem{
			Span:    tree.LineSpan(text, documents[1].Start),
			Message: "Helm 3 reads only the first document of a file of values",
			Help:    "join the documents, or give each as a file of its own",
			Effects: []rule.Effect{rule.Misreads(model.Helm).Between(0, model.Helm3)},
		})
	}
	c.examineEncoding(name)
	if !slices.Contains(c.helm.valueFiles, name) {
		return // the chart could not have been loaded with such a fault
	}
	parsed, err := mend.ParseFile(text)
	if err == nil && !parsed.Root.IsNull() && parsed.Root.Kind != tree.Map {
		c.report(name, mend.Unloadable, rule.Problem{
			Span:    tree.LineSpan(text, parsed.Root.Start),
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
	before := e.allProducts()
	without, isMade := e.copyWith(key.Removal)
	if !isMade || !maps.Equal(e.productsOf(without, everything), before) {
		return
	}
	var helping []trial
	for _, repair := range key.Renamings[:min(len(key.Renamings), mostReadings)] {
		renamed, isMade := e.copyWith(repair)
		if !isMade {
			continue
		}
		after := e.productsOf(renamed, everything)
		if proof.Compare(before, after).Gain >= 0 && (key.IsSure || !maps.Equal(after, before)) {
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
