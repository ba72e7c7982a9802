package engine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yamend/yamend/fixer/internal/classify"
	"github.com/yamend/yamend/fixer/internal/consumer"
	"github.com/yamend/yamend/fixer/internal/index"
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/model"
)

// Result is what a check found in one file. It never changes. Report in package fixer explains its fields.
type Result struct {
	File      model.File
	Target    model.Target
	Basis     string
	StaticPod bool
	Owner     string
	Documents []model.Document
	Findings  []model.Finding
	Unreached []model.LineRange
	Needs     []string
	// Broken counts the documents that do not parse, and Parsed those that no earlier check had seen.
	Broken, Parsed int

	context *rule.Context
	// followed lists the files of the machine that the file leads to.
	followed []string
	// blamed names the files that spoil what this one renders.
	blamed []string
	// others knows what the check read of other files.
	others    *index.View
	described describer
}

// result places an outcome in the file: lines, columns, documents and the file's own line ends.
func (r *run) result(out outcome) *Result {
	r.withholdFixes(&out)
	result := &Result{
		File:      r.source,
		Target:    r.context.Target,
		Basis:     r.identity.Basis,
		StaticPod: r.others.HoldsStaticPods(),
		Broken:    out.broken,
		Parsed:    r.parsed,
		context:   r.context,
		followed:  out.followed,
		blamed:    out.blamed,
		Needs:     out.needs,
		others:    r.others,
	}
	if r.identity.Owner != "" {
		result.Owner = beside(r.source.Path, r.context.Name, r.identity.Owner)
	}
	lines := model.IndexLines(r.source.Text)
	var unreadable []int
	result.Documents = make([]model.Document, 0, len(out.pieces))
	for i, piece := range out.pieces {
		// A file with nothing in it still has one document, to hold its findings.
		isLastChance := len(result.Documents) == 0 && i == len(out.pieces)-1
		if piece.Filled || isLastChance {
			if piece.Broken {
				unreadable = append(unreadable, len(result.Documents))
			}
			unchecked := cmp.Or(out.unchecked[i], r.identity.Unchecked)
			result.Documents = append(result.Documents, documentOf(r.source.Text, lines, piece, unchecked))
		}
	}
	result.noteUnreached(out.unreached, lines)
	result.place(out.findings, lines)
	for _, i := range unreadable {
		// Only where its finding is ignored does such a document look sound.
		document := &result.Documents[i]
		if document.Status < model.StatusWarning {
			document.Status, document.Unchecked = model.StatusNotChecked, "it does not parse, and that finding is ignored"
		}
	}
	return result
}

// noteUnreached records the lines of a template that no values have reached. What the others render has been
// checked, so the document keeps its status.
func (r *Result) noteUnreached(unreached []model.Span, lines *model.Lines) {
	const mostNamed = 12
	var named []string
	for _, span := range unreached {
		run := model.LineRange{First: lines.At(span.Start), Last: lines.At(span.End)}
		r.Unreached = append(r.Unreached, run)
		switch {
		case len(named) > mostNamed:
		case len(named) == mostNamed:
			named = append(named, "and others")
		case run.First == run.Last:
			named = append(named, strconv.Itoa(run.First))
		default:
			named = append(named, fmt.Sprintf("%d-%d", run.First, run.Last))
		}
	}
	if named != nil {
		words := "the lines that no values which were tried reach: " + strings.Join(named, ", ")
		r.Documents[0].Unchecked = strings.TrimPrefix(r.Documents[0].Unchecked+"; "+words, "; ")
	}
}

// beside spells the path of another file of the workspace as the user spelt a known one.
func beside(path, name, other string) string {
	relative, err := filepath.Rel(filepath.Dir(filepath.FromSlash(name)), filepath.FromSlash(other))
	if err != nil {
		return other
	}
	return filepath.Join(filepath.Dir(path), relative)
}

func documentOf(text string, lines *model.Lines, piece *rule.Piece, unchecked string) model.Document {
	span := model.Span{Start: min(piece.Start, len(text)), End: min(piece.End, len(text))}
	document := model.Document{
		Span:       span,
		Line:       lines.At(span.Start),
		EndLine:    lines.At(max(span.Start, span.End-1)),
		APIVersion: piece.APIVersion,
		Kind:       piece.Kind,
		Name:       piece.Name,
		Namespace:  piece.Namespace,
		Unchecked:  unchecked,
	}
	source, isRendered := strings.CutPrefix(lines.Text(document.Line), "# Source: ")
	if isRendered {
		document.Source = source
	}
	if unchecked != "" {
		document.Status = model.StatusNotChecked
	}
	return document
}

// place gives each finding its lines, columns and document, and each document its status.
func (r *Result) place(findings []finding, lines *model.Lines) {
	if len(findings) == 0 {
		return
	}
	// Of two in one place, the graver comes first, and then that of the earlier stage.
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Severity, a.Severity))
	})
	text := r.File.Text
	ignored := newSuppressions(text, lines, r.Documents)
	columns := columnCounter{text: text, lines: lines}
	adapted := map[*model.Fix]bool{}
	r.Findings = slices.Grow(r.Findings, len(findings))
	for _, found := range findings {
		f := found.Finding
		f.Start, f.End = min(f.Start, len(text)), min(f.End, len(text))
		last := max(f.Start, len(strings.TrimRight(text[:f.End], "\r\n")))
		f.Line, f.EndLine = lines.At(f.Start), lines.At(last)
		f.Column, f.EndColumn = columns.at(f.Start), columns.at(last)
		next := sort.Search(len(r.Documents), func(i int) bool { return r.Documents[i].End > f.Start })
		f.Document = min(next, len(r.Documents)-1)
		if ignored.covers(f, f.Rule) || ignored.covers(f, found.Formerly) {
			continue
		}
		for _, fix := range f.Fixes {
			if !adapted[fix] {
				fix.Edits = adapt(text, fix.Edits)
				adapted[fix] = true
			}
		}
		document := &r.Documents[f.Document]
		// A note about another consumer must not hide that nothing was checked for this one.
		if f.Severity > model.Note || document.Status != model.StatusNotChecked {
			document.Status = max(document.Status, f.Severity.Status())
		}
		r.Findings = append(r.Findings, f)
	}
}

// Readers lists the consumers that could read the file.
func (r *Result) Readers() []model.Consumer {
	only := classify.OnlyReaderOf(r.context.Name)
	if only != "" && !classify.IsFluxKustomization(r.File.Text) {
		return []model.Consumer{only}
	}
	return consumer.Named(r.Target.Consumer).Surveyed()
}
