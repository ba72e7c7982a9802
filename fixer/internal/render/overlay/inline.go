package overlay

import (
	"cmp"
	"strings"

	"github.com/yamend/yamend/fixer/internal/tree"
	"github.com/yamend/yamend/model"
)

// This file reads the patches that a kustomization holds as strings, and leads from their text to its own.

// holder is a string of a kustomization.
type holder struct {
	fileText, value string
	// place is the string's first line.
	place model.Span
	// lines holds the offset in the file of each line of a literal block, and of the line after it.
	// It is nil for a string of any other style, within which nothing can be told apart.
	lines  []int
	indent int
}

// InlinePatches returns the documents of each patch that is written within a kustomization.
func InlinePatches(name, text string) []*Document {
	documents := documentsOf(name, text, nil)
	if documents == nil {
		return nil
	}
	return documents[0].inlinePatches(text)
}

func (d *Document) inlinePatches(fileText string) []*Document {
	var all []*Document
	for _, field := range []string{"patchesStrategicMerge", "patches", latePatches} {
		for _, entry := range d.Root.Get(field).Items() {
			n := cmp.Or(entry.Get("patch"), entry)
			if n.Kind == tree.Scalar && strings.Contains(n.Text(), "\n") {
				all = append(all, inlineDocuments(d, n, fileText)...)
			}
		}
	}
	return all
}

// inlineDocuments returns those in a string of a document.
func inlineDocuments(outer *Document, n *tree.Node, fileText string) []*Document {
	within := &holder{fileText: fileText, value: n.Text(), place: outer.At(n).Span}
	if n.Style == tree.Literal {
		at := tree.NextLine(fileText, outer.start+outer.Span(n).Start)
		for line := range strings.Lines(n.Value) {
			within.lines = append(within.lines, at)
			if line = strings.TrimSuffix(line, "\n"); line != "" {
				within.indent = max(0, tree.LineEnd(fileText, at)-at-len(line))
			}
			at = tree.NextLine(fileText, at)
		}
		within.lines = append(within.lines, at)
	}
	return documentsOf(outer.File, within.value, within)
}

func (h *holder) offsetOf(at int) int {
	before := h.value[:min(at, len(strings.TrimSuffix(h.value, "\n")))]
	line := h.lines[strings.Count(before, "\n")]
	column := len(before) - strings.LastIndexByte(before, '\n') - 1
	return min(line+h.indent+column, tree.LineEnd(h.fileText, line))
}

// editsFor rewrites the lines of a literal block that differ.
func (h *holder) editsFor(old, edited []string) []model.Edit {
	if len(old) == len(edited) {
		return h.editsWithinLines(old, edited)
	}
	// Each ends in the empty string behind its last line end.
	old, edited = old[:len(old)-1], edited[:len(edited)-1]
	first := 0
	for len(old) > 0 && len(edited) > 0 && old[0] == edited[0] {
		old, edited, first = old[1:], edited[1:], first+1
	}
	for len(old) > 0 && len(edited) > 0 && old[len(old)-1] == edited[len(edited)-1] {
		old, edited = old[:len(old)-1], edited[:len(edited)-1]
	}
	if first+len(old) >= len(h.lines) {
		return nil
	}
	edit := model.Edit{Span: model.Span{Start: h.lines[first], End: h.lines[first+len(old)]}}
	for _, line := range edited {
		edit.Text += strings.TrimRight(h.margin()+line, " ") + "\n"
	}
	return []model.Edit{edit}
}

func (h *holder) editsWithinLines(old, edited []string) []model.Edit {
	var edits []model.Edit
	for i, start := range h.lines[:min(len(h.lines), len(old))] {
		if old[i] != edited[i] {
			edit := model.LeastEdit(h.fileText[start:tree.LineEnd(h.fileText, start)], h.margin()+edited[i])
			edit.Start, edit.End = edit.Start+start, edit.End+start
			edits = append(edits, edit)
		}
	}
	return edits
}

func (h *holder) margin() string { return strings.Repeat(" ", h.indent) }
