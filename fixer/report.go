package fixer

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// report places an outcome in the file: lines, columns, documents and the file's own line ends.
func (r *run) report(out outcome) *Report {
	r.withholdFixes(&out)
	report := &Report{File: r.source, Target: r.context.Target, Basis: r.basis, checker: r.checker, context: r.context, memory: r.learnt, broken: out.broken}
	report.StaticPod = r.context.Project.HoldsStaticPods(path.Dir(r.context.Name))
	if r.owner != "" {
		report.Owner = beside(r.source.Path, r.context.Name, r.owner)
	}
	text := r.source.Text
	lines := model.IndexLines(text)
	for i, piece := range out.pieces {
		if piece.Filled || len(report.Documents) == 0 && i == len(out.pieces)-1 {
			report.Documents = append(report.Documents, describeDocument(text, lines, piece, out.unchecked[i]))
		}
	}
	slices.SortStableFunc(out.findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Severity, a.Severity))
	})
	adapted := map[*model.Fix]bool{}
	ignored := newSuppressions(text, lines, report.Documents)
	columns := columnCounter{text: text, lines: lines}
	for _, found := range out.findings {
		f := found.Finding
		f.Start, f.End = min(f.Start, len(text)), min(f.End, len(text))
		last := max(f.Start, len(strings.TrimRight(text[:f.End], "\r\n")))
		f.Line, f.EndLine = lines.At(f.Start), lines.At(last)
		f.Column, f.EndColumn = columns.at(f.Start), columns.at(last)
		f.Document = min(sort.Search(len(report.Documents), func(i int) bool { return report.Documents[i].End > f.Start }), len(report.Documents)-1)
		if ignored.covers(f) {
			continue
		}
		for _, fix := range f.Fixes {
			if !adapted[fix] {
				adapted[fix], fix.Edits = true, adapt(text, fix.Edits)
			}
		}
		document := &report.Documents[f.Document]
		// A note about another consumer must not hide that nothing was checked for this one.
		if f.Severity > model.Note || document.Status != model.StatusNotChecked {
			document.Status = max(document.Status, f.Severity.Status())
		}
		report.Findings = append(report.Findings, f)
	}
	return report
}

func describeDocument(text string, lines *model.Lines, piece *rule.Piece, unchecked string) model.Document {
	span := model.Span{Start: min(piece.Start, len(text)), End: min(piece.End, len(text))}
	document := model.Document{Span: span, Line: lines.At(span.Start), EndLine: lines.At(max(span.Start, span.End-1)),
		APIVersion: piece.APIVersion, Kind: piece.Kind, Name: piece.Name, Namespace: piece.Namespace, Unchecked: unchecked}
	if source, ok := strings.CutPrefix(lines.Text(document.Line), "# Source: "); ok {
		document.Source = source
	}
	if unchecked != "" {
		document.Status = model.StatusNotChecked
	}
	return document
}

// columnCounter counts on from the last offset, so that many findings on one long line stay linear.
type columnCounter struct {
	text           string
	lines          *model.Lines
	offset, column int
}

func (c *columnCounter) at(offset int) int {
	start := c.lines.Start(c.lines.At(offset))
	switch {
	case c.offset < start || c.offset-offset > offset-start:
		c.column = utf8.RuneCountInString(c.text[start:offset])
	case c.offset <= offset:
		c.column += utf8.RuneCountInString(c.text[c.offset:offset])
	case strings.Contains(c.text[offset:c.offset], "\n"):
		c.column = utf8.RuneCountInString(c.text[start:offset])
	default:
		c.column -= utf8.RuneCountInString(c.text[offset:c.offset])
	}
	c.offset = offset
	return c.column + 1
}

// lineEndAt returns the line end that is in use around an offset.
func lineEndAt(text string, at int) string {
	end := at + strings.IndexByte(text[at:], '\n')
	if end < at {
		end = strings.LastIndexByte(text, '\n')
	}
	if end > 0 && text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// adapt gives edits the file's own line end, and takes back the final one that the check assumed.
func adapt(text string, edits []model.Edit) []model.Edit {
	adapted := model.SortEdits(edits)
	if first := slices.IndexFunc(adapted, func(edit model.Edit) bool { return edit.End > len(text) }); first >= 0 {
		last := model.Edit{Span: model.Span{Start: min(adapted[first].Start, len(text)), End: len(text)}}
		if adapted[first].Start > len(text) {
			last.Text = "\n"
		}
		for _, edit := range adapted[first:] {
			last.Text += edit.Text
		}
		last.Text = strings.TrimSuffix(strings.TrimSuffix(last.Text, "\n"), "\r")
		adapted = append(adapted[:first], last)
	}
	for i := range adapted {
		edit := &adapted[i]
		if strings.Contains(edit.Text, "\n") {
			edit.Text = strings.ReplaceAll(strings.ReplaceAll(edit.Text, "\r\n", "\n"), "\n", lineEndAt(text, edit.Start))
		}
	}
	return adapted
}
